"""The boards that training deals, and simulated players to deal them to."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.core.actions import insights
from games.engine import MODES
from games.learn.training import coach
from games.learn.training.boards import make_board, make_set
from games.models import Statistics, TrainingBoard
from games.records.insights import Insights
from tests.learn.training import is_of_kind, is_set, number_that_differ

pytestmark = pytest.mark.once

KINDS = range(8)
PLAYERS = 50


def find_ms(cards, slow, chance, *, step, slowdown=2, luck=0.5):
    """With this luck, the slowest board in ten takes 3.6 times as long as the fastest in ten."""
    usual = 6000 * step ** number_that_differ(cards) * chance.lognormvariate(0, luck)
    return round(usual * (slowdown if slow is not None and is_of_kind(cards, slow) else 1))


def train(play, chance, rounds=3, weak_in_games=None):
    """Returns each round's boards. `play` gives the time for a Set, or None to be shown it."""
    history = []
    for _ in range(rounds):
        history.append(boards := [])
        for _ in range(coach.BOARDS_A_ROUND):
            target = coach.choose_target(coach.make_plan(history, weak_in_games), boards, chance)
            cards = make_set(target, chance)
            boards.append(TrainingBoard(target, cards, play(cards)))
    return history


def player(slow, chance, **traits):
    """Each difference slows one player not at all, and another by up to a quarter."""
    traits.setdefault("step", chance.uniform(1, 1.25))
    return lambda cards: find_ms(cards, slow, chance, **traits)


def share(kind, boards):
    return sum(board.target == kind for board in boards) / len(boards)


@pytest.mark.parametrize("size", [6, 9, 12, 15])
def test_a_board_has_one_set_and_it_is_of_the_kind_that_was_asked_for(size):
    chance = random.Random(size)
    for kind in [*KINDS] * 4:
        board = make_board(kind, size, chance)
        (cards,) = filter(is_set, combinations(board, 3))
        assert len(set(board)) == size
        assert is_of_kind(cards, kind)


@pytest.mark.parametrize("slow", KINDS)
def test_a_slow_kind_gets_a_quarter_of_the_boards_within_three_rounds(slow):
    chance = random.Random(slow)
    players = [train(player(slow, chance), chance) for _ in range(PLAYERS)]
    assert sum(share(slow, rounds[2]) >= 1 / 4 for rounds in players) >= 0.8 * PLAYERS
    assert share(slow, [board for rounds in players for each in rounds for board in each]) >= 1 / 4


@pytest.mark.parametrize("step", [1, 1.2])
def test_with_no_weakness_each_kind_gets_about_an_eighth(step):
    chance = random.Random(1)
    players = [train(player(None, chance, step=step), chance) for _ in range(PLAYERS)]
    boards = [board for rounds in players for each in rounds for board in each]
    assert [share(kind, boards) for kind in KINDS] == pytest.approx([1 / 8] * 8, abs=0.035)
    assert sum(coach.make_plan(rounds, None).focus is not None for rounds in players) <= 5


@pytest.mark.parametrize("missed", KINDS)
def test_a_kind_that_has_to_be_shown_gets_more_boards_but_is_mixed_with_others(missed):
    chance = random.Random(missed)
    usual = player(None, chance)
    rounds = train(lambda cards: None if is_of_kind(cards, missed) else usual(cards), chance)
    targets = [board.target for board in rounds[2]]
    assert 3 <= Counter(targets)[missed] <= 6
    assert all(len(set(targets[start : start + 3])) > 1 for start in range(10))


def test_a_kind_loses_its_extra_boards_once_it_is_no_longer_slow():
    chance = random.Random(1)
    slow = train(player(5, chance, slowdown=3), chance)
    cured = train(player(None, chance), chance, rounds=6)
    assert coach.make_plan(slow, None).focus == 5
    assert coach.make_plan(slow + cured, None).focus is None


@pytest.mark.parametrize("weak", KINDS)
def test_a_weakness_in_games_is_trained_from_the_first_round(weak):
    chance = random.Random(weak)
    (boards,) = train(lambda cards: 5000, chance, rounds=1, weak_in_games=weak)
    assert share(weak, boards) >= 1 / 4


@pytest.mark.parametrize("slow", [*KINDS, None])
def test_games_show_a_kind_that_is_found_as_often_as_it_comes_up_but_slowly(slow):
    chance, sets = random.Random(1), list(MODES["normal"].pattern.find(MODES["normal"].deck))
    finds = chance.choices(sets, k=750)  # Thirty games, since the rarest kind is one Set in ten.
    kinds = [tuple(kind for kind in KINDS if is_of_kind(cards, kind)) for cards in finds]
    seen = [insights.Sighting(each, [kind in each for kind in KINDS]) for each in kinds]
    noted = insights.summarise(seen, [find_ms(cards, slow, chance, step=1.15) for cards in finds])
    assert Insights.of([Statistics(insight=noted)]).weakest == slow


@pytest.mark.parametrize(
    ("level", "seconds", "shown", "after"),
    [
        *[(1, 10, 1, 2), (2, 10.1, 0, 2), (2, 3, 2, 2), (2, 25, 3, 2)],
        *[(2, 3, 4, 1), (2, 25.1, 0, 1), (1, 3, 12, 1), (4, 3, 0, 4)],
    ],
)
def test_the_level_follows_the_results(level, seconds, shown, after):
    times = [None] * shown + [round(1000 * seconds)] * (12 - shown)
    assert coach.level_after(level, [TrainingBoard(0, (), ms) for ms in times]) == after
