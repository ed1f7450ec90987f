import pytest

from games.friends.friendships.actions import add_friend
from games.friends.friendships.queries import are_friends
from games.friends.queue.actions import keep_waiting, leave_queue
from games.models import QueueEntry, Room
from tests.support.meeting import DONE, before_it_locks_users, meet
from tests.support.playing import guest, member

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def waiting(*names):
    return [QueueEntry.objects.create(user=guest(name), mode="normal").user for name in names]


def test_two_who_choose_the_same_opponent_make_one_pair():
    _, ben, cy = waiting("Ada", "Ben", "Cy")
    assert meet(lambda: keep_waiting(by=ben), lambda: keep_waiting(by=cy)) == (DONE, DONE)
    assert Room.objects.get().queue_entries.count() == 2
    assert keep_waiting(by=cy).room is None


def test_two_who_choose_each_other_get_one_room():
    ada, ben = waiting("Ada", "Ben")
    assert meet(lambda: keep_waiting(by=ada), lambda: keep_waiting(by=ben)) == (DONE, DONE)
    assert Room.objects.get().queue_entries.count() == 2


def test_someone_who_cancels_while_being_chosen_is_not_paired():
    ada, ben = waiting("Ada", "Ben")
    meet(lambda: keep_waiting(by=ada), lambda: leave_queue(by=ben), before_it_locks_users)
    assert not Room.objects.exists()


def test_someone_who_cancels_while_being_paired_leaves_the_other_at_the_front():
    ada, ben = waiting("Ada", "Ben")
    assert meet(lambda: keep_waiting(by=ada), lambda: leave_queue(by=ben)) == (DONE, DONE)
    entry = QueueEntry.objects.get()
    assert (entry.user, entry.room, entry.is_at_front) == (ada, None, True)


def test_two_people_who_ask_at_once_become_friends():
    mia, noor = member("Mia"), member("Noor")
    asks = (lambda: add_friend(by=mia, person=noor), lambda: add_friend(by=noor, person=mia))
    assert meet(*asks) == (DONE, DONE)
    assert (are_friends(mia, noor), are_friends(noor, mia)) == (True, True)
