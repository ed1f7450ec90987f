from datetime import timedelta

import pytest

from accounts.actions import delete_account, merge_guest, rename
from accounts.models import Block, User
from accounts.personal_data import personal_data
from games.core.actions.computers import add_computer
from games.friends.friendships import actions
from games.friends.friendships.actions import add_friend, dismiss_notice, remove_friend
from games.friends.friendships.queries import are_friends
from games.friends.notices.tray import render_tray
from games.models import Friendship, TrayChange
from games.moderation.actions.people import ban
from games.moderation.actions.reports import block, unblock
from games.site.tidying import tidy
from tests.friends.befriending import befriend
from tests.support.clubs import make_class
from tests.support.playing import member, open_room, refused


def list_of(user):
    return dict(user.friendships.visible().values_list("other__username", "status"))


def tray_of(user):
    return "".join(render_tray(user))


def test_two_people_are_friends_once_both_agree(mia, noor):
    add_friend(by=mia, person=noor)
    add_friend(by=mia, person=noor)
    assert (list_of(mia), list_of(noor)) == ({"Noor": "sent"}, {"Mia": "received"})
    assert not are_friends(mia, noor)
    add_friend(by=noor, person=mia)
    add_friend(by=noor, person=mia)
    assert (are_friends(mia, noor), are_friends(noor, mia)) == (True, True)


@pytest.mark.parametrize("is_agreed", [False, True])
@pytest.mark.parametrize("by_the_asker", [False, True])
def test_either_person_can_end_a_request_or_a_friendship(mia, noor, is_agreed, by_the_asker):
    add_friend(by=mia, person=noor)
    if is_agreed:
        add_friend(by=noor, person=mia)
    by, person = (mia, noor) if by_the_asker else (noor, mia)
    remove_friend(by=by, person=person)
    assert (list_of(mia), list_of(noor), tray_of(mia), tray_of(noor)) == ({}, {}, "", "")
    with refused("no_such_friend"):
        remove_friend(by=by, person=person)


def test_a_request_and_its_acceptance_each_bring_a_notice(mia, noor):
    add_friend(by=mia, person=noor)
    assert "Mia</bdi> wants to be your friend" in tray_of(noor)
    assert TrayChange.objects.filter(user_id=noor.pk).exists()
    dismiss_notice(by=noor, person=mia)
    add_friend(by=mia, person=noor)
    assert (tray_of(noor), list_of(noor)) == ("", {"Mia": "received"})
    add_friend(by=noor, person=mia)
    assert ("Noor</bdi> accepted" in tray_of(mia), tray_of(noor)) == (True, "")


def test_only_two_people_with_accounts_can_be_friends(mia, ada):
    _school, pupil = make_class(mia, "Jack")
    add_computer(code=open_room(mia).code, by=mia, level=1)
    computer = User.objects.get(computer_level=1)
    delete_account(by=(deleted := member("Lena")))
    for by, person, code in [
        (mia, mia, "friend_self"),
        (mia, ada, "no_account"),
        (ada, mia, "account_needed"),
        (pupil, mia, "pupil"),
        *((mia, each, "no_such_player") for each in (pupil, computer, deleted)),
    ]:
        with refused(code):
            add_friend(by=by, person=person)
    assert not Friendship.objects.exists()


def test_a_block_ends_a_friendship_and_unblocking_brings_nothing_back(mia, noor):
    befriend(mia, noor)
    block(by=mia, person=noor)
    unblock(by=mia, person=noor)
    assert (list_of(mia), list_of(noor)) == ({}, {})


def test_a_block_holds_even_if_no_signal_announced_it(mia, noor, omar):
    befriend(mia, noor)
    add_friend(by=omar, person=mia)
    Block.objects.bulk_create(Block(blocker=mia, blocked=each) for each in (noor, omar))
    assert (list_of(mia), list_of(noor), tray_of(mia)) == ({}, {}, "")
    assert add_friend(by=noor, person=mia) == add_friend(by=mia, person=omar) == "sent"


@pytest.mark.parametrize("asker_has_blocked", [False, True])
def test_a_request_across_a_block_looks_sent_and_never_arrives(api, mia, noor, asker_has_blocked):
    blocker, blocked = (mia, noor) if asker_has_blocked else (noor, mia)
    block(by=blocker, person=blocked)
    row = {"name": "Noor", "status": "sent", "is_online": None, "room": None}
    assert api(mia).ok("post", "friends/", name="Noor") == row
    assert api(mia).ok("get", "friends/")["results"] == [row]
    assert not TrayChange.objects.filter(user_id=noor.pk).exists()
    unblock(by=blocker, person=blocked)
    assert (list_of(noor), tray_of(noor), personal_data(noor)["friends"]) == ({}, "", [])


def test_blocking_someone_who_has_asked_leaves_their_request_looking_unanswered(mia, noor):
    add_friend(by=noor, person=mia)
    block(by=mia, person=noor)
    assert (list_of(mia), list_of(noor)) == ({}, {"Mia": "sent"})
    add_friend(by=mia, person=noor)
    remove_friend(by=mia, person=noor)
    assert (list_of(mia), list_of(noor)) == ({}, {"Mia": "sent"})


def test_a_guests_blocks_end_the_friendships_of_the_account_they_log_in_to(ada, mia, noor, omar):
    befriend(mia, noor, omar)
    block(by=ada, person=noor)
    block(by=omar, person=ada)
    merge_guest(guest=ada, account=mia)
    assert not Friendship.objects.exists()


def test_a_banned_persons_request_waits_until_the_ban_is_over(wait, mia, noor, omar, val):
    add_friend(by=noor, person=mia)
    ban(noor, by=val, reason="Spam", length=timedelta(days=1))
    assert (list_of(mia), tray_of(mia)) == ({}, "")
    with refused("banned"):
        add_friend(by=noor, person=omar)
    wait(days=2)
    assert list_of(mia) == {"Noor": "received"}


def test_a_friendship_follows_a_new_name_and_goes_with_the_account(mia, noor):
    befriend(mia, noor)
    rename(by=noor, name="Nour")
    member("Noor")
    assert [(each["name"], each["status"]) for each in personal_data(mia)["friends"]] == [
        ("Nour", "friend")
    ]
    delete_account(by=noor)
    assert not Friendship.objects.exists()


def test_sent_requests_count_towards_the_most_friends(monkeypatch, mia, noor, omar):
    monkeypatch.setattr(actions, "MOST_FRIENDS", 1)
    add_friend(by=omar, person=mia)
    add_friend(by=mia, person=noor)
    with refused("too_many_friends"):
        add_friend(by=mia, person=omar)
    assert add_friend(by=noor, person=mia) == "friend"


def test_someone_who_has_declined_three_times_is_not_asked_again_that_day(rate_limits, mia, noor):
    for _ in range(3):
        add_friend(by=mia, person=noor)
        remove_friend(by=noor, person=mia)
    with refused("rate_limited"):
        add_friend(by=mia, person=noor)
    assert list_of(noor) == {}


def test_thirty_requests_an_hour_still_leave_someone_free_to_accept(rate_limits, mia, noor, omar):
    for number in range(30):
        add_friend(by=mia, person=User.objects.create(username=f"Stranger {number}"))
    with refused("rate_limited"):
        add_friend(by=mia, person=omar)
    add_friend(by=noor, person=mia)
    assert add_friend(by=mia, person=noor) == "friend"


def test_a_request_lasts_30_days_and_a_friendship_for_good(wait, mia, noor, omar):
    befriend(mia, noor)
    add_friend(by=mia, person=omar)
    wait(days=29)
    tidy()
    assert list_of(omar) == {"Mia": "received"}
    wait(days=2)
    tidy()
    assert (list_of(mia), list_of(omar)) == ({"Noor": "friend"}, {})
