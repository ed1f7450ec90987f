"""Jobs that run beside a live site hold its locks briefly, and leave gaps."""

from datetime import timedelta
from unittest import mock

from django.db import connection
from django.utils import timezone

from accounts.actions import create_guest
from accounts.models import User
from games.clubs.actions.clubs import delete_club
from games.core.actions import locks
from games.core.actions.rooms import close_room
from games.core.actions.seats import join_room
from games.models import Game, Message, Room, Seat
from games.site.tidying import tidy
from tests.support.clubs import make_class
from tests.support.playing import ADDRESS, open_room, race, say


def test_a_gap_is_longer_than_the_work_before_it():
    with mock.patch.object(locks, "time") as time:
        time.monotonic.side_effect = [100, 103]
        with locks.pause_after():
            time.sleep.assert_not_called()
    assert 3 < time.sleep.call_args.args[0] < 4


def test_tidying_changes_few_rows_between_its_gaps(wait, mia, monkeypatch):
    guests = [create_guest(address=ADDRESS) for _ in range(7)]
    room = open_room(mia)
    for guest in guests:
        race(wait, room, mia)
        join_room(code=room.code, by=guest, watch=True)
        say(room, guest, "hello")
    close_room(code=room.code, by=mia)
    wait(days=31)
    changed = [0]

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(("UPDATE", "DELETE")):
            changed[-1] += context["cursor"].rowcount
        return result

    monkeypatch.setattr(locks, "ROWS_A_BATCH", 3)
    monkeypatch.setattr(locks.time, "sleep", lambda seconds: changed.append(0))
    with connection.execute_wrapper(count):
        tidy()
    assert max(changed) == 3
    left = [model.objects.count() for model in (Message, Seat, Room, User, Game)]
    assert left == [0, 0, 0, 1, 7]


def test_a_guest_who_comes_back_during_a_tidy_is_kept(wait, ada, ben, monkeypatch):
    User.objects.update(last_seen=timezone.now() - timedelta(days=31))
    monkeypatch.setattr(locks, "ROWS_A_BATCH", 1)
    monkeypatch.setattr(
        locks.time, "sleep", lambda seconds: User.objects.update(last_seen=timezone.now())
    )
    tidy()
    assert list(User.objects.all()) == [ben]


def test_deleting_a_class_leaves_a_gap_after_each_pupil(wait, mia, committing, monkeypatch):
    club, *_ = make_class(mia, "Ana", "Bo", "Cem")
    pupils, left = User.objects.filter(is_pupil=True, is_active=True), []
    monkeypatch.setattr(locks.time, "sleep", lambda seconds: left.append(pupils.count()))
    with committing():
        delete_club(club, by=mia)
    assert left == [2, 1, 0]
