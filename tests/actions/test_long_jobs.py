"""Jobs that run beside a live site hold its locks briefly, and leave gaps."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from accounts.actions import create_guest, delete_account, merge_guest
from accounts.models import User
from games import actions
from games.actions import batches, moderation, tidying
from games.actions.results import rebuilding
from games.models import Game, Message, Room, Seat, Standing, Statistics, Verdict
from tests.actions.results.test_statistics import all_figures
from tests.support.playing import ADDRESS, figures, open_room, race, result_of, say


def test_a_gap_is_longer_than_the_work_before_it():
    with mock.patch.object(batches, "time") as time:
        time.monotonic.side_effect = [100, 103]
        with batches.giving_way():
            time.sleep.assert_not_called()
    assert 3 < time.sleep.call_args.args[0] < 4


def test_a_rebuild_reads_the_games_outside_any_transaction(wait, mia, noor):
    race(wait, open_room(mia, noor), mia, noor, mia)
    outside, depths = len(connection.atomic_blocks), []

    def note(execute, sql, *args):
        if "games_result" in sql or "games_ratingchange" in sql:
            depths.append(len(connection.atomic_blocks))
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        actions.rebuild_all_statistics()
    assert set(depths) == {outside}


@pytest.mark.parametrize("event", ["game", "void", "merge", "deletion"])
def test_a_rebuild_loses_nothing_that_happens_while_it_reads(wait, mia, noor, ada, val, event):
    game = race(wait, open_room(mia, noor), mia, noor, mia)
    race(wait, open_room(ada), ada)
    happen = {
        "game": lambda: race(wait, open_room(mia, noor), noor),
        "void": lambda: moderation.rule_on_result(
            result_of(game, mia), by=val, verdict=Verdict.VOID
        ),
        "merge": lambda: merge_guest(guest=ada, account=mia),
        "deletion": lambda: delete_account(by=mia),
    }[event]
    fold, expected = rebuilding._fold, []

    def fold_and_be_overtaken(updater):
        patch.stop()
        fold(updater)
        happen()
        expected.append(all_figures())

    (patch := mock.patch.object(rebuilding, "_fold", fold_and_be_overtaken)).start()
    actions.rebuild_all_statistics()
    assert [all_figures()] == expected
    assert figures(mia).games == {"game": 2, "void": 0, "merge": 2, "deletion": 0}[event]


def test_a_rebuild_reaches_every_batch(wait, mia, noor, omar, monkeypatch):
    monkeypatch.setattr(rebuilding, "PLAYERS_A_BATCH", 2)
    race(wait, open_room(mia, noor, omar), mia, noor, omar)
    before = all_figures()
    Statistics.objects.all().delete()
    Standing.objects.all().delete()
    actions.rebuild_all_statistics()
    assert all_figures() == before


def test_tidying_changes_few_rows_between_its_gaps(wait, mia, monkeypatch):
    guests = [create_guest(address=ADDRESS) for _ in range(7)]
    room = open_room(mia)
    for guest in guests:
        race(wait, room, mia)
        actions.join_room(code=room.code, by=guest, watch=True)
        say(room, guest, "hello")
    actions.close_room(code=room.code, by=mia)
    wait(days=31)
    changed = [0]

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(("UPDATE", "DELETE")):
            changed[-1] += context["cursor"].rowcount
        return result

    monkeypatch.setattr(tidying, "ROWS_A_BATCH", 3)
    monkeypatch.setattr(batches.time, "sleep", lambda seconds: changed.append(0))
    with connection.execute_wrapper(count):
        actions.tidy()
    assert max(changed) == 3
    left = [model.objects.count() for model in (Message, Seat, Room, User, Game)]
    assert left == [0, 0, 0, 1, 7]


def test_a_guest_who_comes_back_during_a_tidy_is_kept(wait, ada, ben, monkeypatch):
    User.objects.update(last_seen=timezone.now() - timedelta(days=31))
    monkeypatch.setattr(tidying, "ROWS_A_BATCH", 1)
    monkeypatch.setattr(
        batches.time, "sleep", lambda seconds: User.objects.update(last_seen=timezone.now())
    )
    actions.tidy()
    assert list(User.objects.all()) == [ben]
