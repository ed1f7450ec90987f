import random
from datetime import timedelta
from itertools import combinations

import pytest
from django.utils import timezone

from games.core.actions import claims
from games.core.actions.games import end_game
from games.engine import MODES, IllegalClaim
from tests.core.actions.test_claims import misses
from tests.support.playing import (
    ALL_DIFFERENT,
    GREEN_SQUIGGLES,
    ONE_TWO_THREE,
    board_of,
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
    move = claims.claim(code=game.code, by=ada, cards=ONE_TWO_THREE, arrived_at=first)
    wait(milliseconds=900)
    second = first + timedelta(milliseconds=15)
    with refused("already_taken", "Ada was first, by 15 ms."):
        claims.claim(code=game.code, by=ben, cards=ONE_TWO_THREE, arrived_at=second)
    assert move.ms == 4000


def test_a_claim_that_was_overtaken_on_its_way_to_the_lock_is_not_called_slower(
    wait, game, ada, ben
):
    early = timezone.now()
    wait(milliseconds=2)
    claim(game, ada, ONE_TWO_THREE)
    with refused("already_taken", "You both found it at once, and it went to Ada."):
        claims.claim(code=game.code, by=ben, cards=ONE_TWO_THREE, arrived_at=early)
    move = claims.claim(code=game.code, by=ben, cards=GREEN_SQUIGGLES, arrived_at=early)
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


# Memory's claims are made by turning cards up, and any move turns them down again.
face_up = pytest.mark.parametrize(
    "mode", [mode for mode in MODES.values() if not mode.twist.face_down], ids=lambda m: m.key
)


def after_one_move(mode, ada, ben):
    """A room in which Ada has just scored, her cards, and the tables before and after."""
    deck = random.Random(3).sample(mode.deck, len(mode.deck))
    room = start(open_room(ada, ben, mode=mode.key), deck)
    before = board_of(room).table
    cards = claim(room, ada).cards
    return room, cards, before, board_of(room).table


def reason_on(table, cards):
    with pytest.raises(IllegalClaim) as caught:
        table.claim(cards)
    return caught.value.code, str(caught.value)


@face_up
def test_cards_that_never_fitted_get_the_rules_reason_right_after_a_move(wait, ada, ben, mode):
    room, taken, before, after = after_one_move(mode, ada, ben)
    groups = combinations(before.board, mode.pattern.size)
    wrong = {len({*cards} & {*taken}): cards for cards in groups if mode.pattern.flaw(cards)}
    assert len(wrong) >= 3
    for cards in wrong.values():
        for player in (ada, ben):
            with refused(*reason_on(after, cards)):
                claim(room, player, cards)


@face_up
def test_a_repeated_claim_is_a_lost_race_only_for_a_rival(wait, ada, ben, mode):
    room, taken, _, _ = after_one_move(mode, ada, ben)
    wait(milliseconds=30)
    with refused("already_taken", "Ada was first, by 30 ms."):
        claim(room, ben, taken)
    if mode.twist.chain:
        reason = "broken_chain", "Use exactly"
    elif mode.twist.find_all:
        reason = "already_found", "has been found already"
    else:
        reason = "already_taken", "You have already taken one of those cards."
    with refused(*reason):
        claim(room, ada, taken)


def test_repeating_the_find_that_cleared_a_puzzles_board_took_no_card(wait, ada, ben):
    deck = random.Random(3).sample(MODES["puzzle"].deck, 81)
    room = start(open_room(ada, ben, mode="puzzle"), deck)
    for cards in board_of(room).table.valid_claims():
        claim(room, ada, cards)
    with refused("not_on_board"):
        claim(room, ada, cards)


def test_a_set_that_was_still_there_when_the_host_ended_the_game_lost_no_race(game, ada, ben):
    claim(game, ada, ONE_TWO_THREE)
    end_game(code=game.code, by=ada)
    with refused("not_playing"):
        claim(game, ben, GREEN_SQUIGGLES)
