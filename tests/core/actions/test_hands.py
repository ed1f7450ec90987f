"""Handicaps, and playing together."""

import pytest

from games.core.actions import practice
from games.core.actions.practice import set_hand
from games.core.actions.seats import join_room, leave_room
from games.core.rendering.view import TogetherView
from tests.support.playing import (
    any_set,
    board_of,
    claim,
    figures,
    fresh,
    open_room,
    race,
    refused,
    start,
    view_of,
)
from tests.support.racing import part_of, score, start_race

pytestmark = pytest.mark.usefixtures("wait")


def give(room, player, hand):
    set_hand(code=room.code, by=fresh(room).host, name=player.username, hand=hand)


def hinted(room, player):
    return practice.hint(code=room.code, by=player, due=True).cards


def test_one_more_card_is_due_every_few_seconds_until_they_score(wait, room, ada, ben):
    give(room, ben, "quick_hints")
    start(room)
    counts = []
    for _ in range(5):
        counts.append(len(hinted(room, ben)))
        wait(seconds=3)
    assert counts == [0, 1, 2, 3, 3]
    claim(room, ben, hinted(room, ben))
    assert hinted(room, ben) == []
    with refused("no_hints"):
        hinted(room, ada)
    with refused("not_practice"):
        practice.hint(code=room.code, by=ben, whole=True)


def test_a_hint_holds_while_others_take_other_cards(wait, room, ada, ben):
    give(room, ben, "hints")
    start(room)
    wait(seconds=30)
    hint = hinted(room, ben)
    claim(room, ada, next(c for c in board_of(room).table.valid_claims() if not set(c) & {*hint}))
    assert hinted(room, ben) == hint


@pytest.mark.parametrize("format_key", ["shared", "race"])
def test_a_rest_follows_each_of_their_sets(wait, ada, ben, format_key):
    room = open_room(ada, ben, format=format_key)
    give(room, ada, "rest")
    start(room)
    score(room, ada)
    wait(seconds=4)
    with refused("resting", "1 s to go"):
        score(room, ada)
    score(room, ben, times=2)
    wait(seconds=1)
    score(room, ada)
    assert (part_of(room, ada).points, part_of(room, ada).misses) == (2, 0)


def test_everyone_sees_a_hand_and_the_game_is_casual_and_unranked(mia, noor):
    room = open_room(mia, noor)
    give(room, noor, "hints")
    view = view_of(room)
    assert [line.seat.hand and line.seat.hand.name for line in view.players] == [None, "Hints"]
    assert not view.stakes.is_rated
    assert start(room).game.unranked_reason == "hand"


def test_a_hand_cannot_enter_a_game_that_counts(mia, noor, ada):
    room = open_room(mia, noor, ada)
    give(room, ada, "quick_hints")
    leave_room(code=room.code, by=ada)
    assert start(room).game.is_rated
    join_room(code=room.code, by=ada)
    with refused("no_hints"):
        hinted(room, ada)
    with refused("already_playing"):
        give(room, noor, "rest")


def test_a_bad_hand_is_refused_by_name(room, ben):
    with refused("bad_hand", "handicap"):
        give(room, ben, "wings")


def test_a_finisher_is_owed_no_hint(wait, ada, ben):
    room = start_race(ada, ben, is_practice=True)
    score(room, ada, times=3)
    with refused("not_playing"):
        practice.hint(code=room.code, by=ada)


def test_together_the_room_has_one_score_a_time_to_beat_and_no_winner(wait, mia, noor):
    room = open_room(mia, noor, format="together")
    endings = []
    for seconds in (5, 6, 4):
        game = race(wait, room, mia, mia, noor, seconds=seconds)
        ending = view_of(room).ending
        endings.append((ending.room_best_ms, ending.is_room_best))
    assert endings == [(None, True), (15_000, False), (15_000, True)]
    assert (ending.winner, game.is_rated, figures(mia).wins) == (None, False, 0)
    assert {line.rank for line in ending.ranking} == {1}

    start(room)
    claim(room, noor, any_set(room))
    assert view_of(room).together == TogetherView(score=1, best_ms=12_000)


def test_coming_late_is_no_way_out_of_a_rest(room, ben):
    give(room, ben, "long_rest")
    join_room(code=room.code, by=ben, watch=True)
    start(room)
    join_room(code=room.code, by=ben)
    claim(room, ben)
    with refused("resting"):
        claim(room, ben)
