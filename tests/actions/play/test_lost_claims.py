from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from tests.actions.play.test_claims import misses
from tests.support.playing import (
    ALL_DIFFERENT,
    GREEN_SQUIGGLES,
    ONE_TWO_THREE,
    claim,
    open_room,
    refused,
    scores,
    start,
)


@pytest.mark.parametrize("late", [ONE_TWO_THREE, ALL_DIFFERENT], ids=["same", "overlapping"])
def test_the_loser_of_a_race_is_told_who_won_and_by_how_much(wait, game, ada, ben, late):
    claim(game, ada, ONE_TWO_THREE)
    wait(milliseconds=42)
    with refused("already_taken", "Ada was first, by 42 ms."):
        claim(game, ben, late)
    assert scores(game) == {ada: 1, ben: 0}
    assert misses(game) == 0


def test_losing_the_race_for_the_last_set_is_explained_too(wait, room, ada, ben):
    start(room, ONE_TWO_THREE, only=True)
    claim(room, ada)
    wait(milliseconds=7)
    with refused("already_taken", "Ada was first, by 7 ms."):
        claim(room, ben, ONE_TWO_THREE)
    wait(seconds=10)
    with refused("not_playing"):
        claim(room, ben, ONE_TWO_THREE)


def test_a_chain_that_moved_on_is_a_lost_race_only_for_a_moment(wait, ada, ben):
    room = start(open_room(ada, ben, mode="chain"), ONE_TWO_THREE + GREEN_SQUIGGLES)
    claim(room, ada, ONE_TWO_THREE)
    wait(milliseconds=90)
    with refused("already_taken", "Ada was first, by 90 ms."):
        claim(room, ben, GREEN_SQUIGGLES)
    wait(seconds=10)
    with refused("broken_chain", "exactly one"):
        claim(room, ben, GREEN_SQUIGGLES)


def test_the_margin_is_between_the_arrivals_however_long_the_claims_then_waited(
    wait, game, ada, ben
):
    wait(seconds=4)
    first = timezone.now()
    wait(milliseconds=500)
    move = actions.claim(code=game.code, by=ada, cards=ONE_TWO_THREE, arrived_at=first)
    wait(milliseconds=900)
    second = first + timedelta(milliseconds=15)
    with refused("already_taken", "Ada was first, by 15 ms."):
        actions.claim(code=game.code, by=ben, cards=ONE_TWO_THREE, arrived_at=second)
    assert move.ms == 4000


def test_a_claim_that_was_overtaken_on_its_way_to_the_lock_is_not_called_slower(
    wait, game, ada, ben
):
    early = timezone.now()
    wait(milliseconds=2)
    claim(game, ada, ONE_TWO_THREE)
    with refused("already_taken", "Ada got it. The two claims came in together."):
        actions.claim(code=game.code, by=ben, cards=ONE_TWO_THREE, arrived_at=early)
    move = actions.claim(code=game.code, by=ben, cards=GREEN_SQUIGGLES, arrived_at=early)
    assert move.ms == 2


def test_the_winner_is_whoever_spoiled_the_claim_not_whoever_moved_last(wait, ada, ben, cy):
    room = start(open_room(ada, ben, cy), ONE_TWO_THREE + GREEN_SQUIGGLES)
    claim(room, ada, ONE_TWO_THREE)
    wait(seconds=5)
    claim(room, cy, GREEN_SQUIGGLES)
    with refused("already_taken", "Ada was first, by 5,000 ms."):
        claim(room, ben, ONE_TWO_THREE)


@pytest.mark.parametrize(
    ("mode", "cards", "code"),
    [
        ("normal", ["0000", "0111", "1111"], "not_on_board"),
        ("chain", ["0111", "1111", "0001"], "broken_chain"),
    ],
)
def test_only_a_claim_that_would_have_scored_loses_a_race(wait, ada, ben, mode, cards, code):
    room = start(open_room(ada, ben, mode=mode), ONE_TWO_THREE + GREEN_SQUIGGLES)
    claim(room, ada, ONE_TWO_THREE)
    with refused(code):
        claim(room, ben, cards)


def test_a_puzzles_find_is_a_lost_race_for_a_rival_and_a_repeat_for_its_finder(wait, ada, ben):
    room = start(open_room(ada, ben, mode="puzzle"), ONE_TWO_THREE + GREEN_SQUIGGLES)
    claim(room, ada, ONE_TWO_THREE)
    wait(milliseconds=30)
    with refused("already_taken", "Ada was first, by 30 ms."):
        claim(room, ben, ONE_TWO_THREE)
    with refused("already_found"):
        claim(room, ada, ONE_TWO_THREE)
