from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean, stdev

import pytest

from games.engine import MODES, deal
from games.engine.computers import LEVELS, plan

NORMAL = MODES["normal"]


def race(levels, chance):
    """Plays a game as a room would. Returns the finders in order, and the final clock."""
    table, clock, plans, finders = deal(NORMAL, chance.sample(NORMAL.deck, 81)), 0, {}, []
    while not table.is_over:
        valid = set(map(frozenset, table.valid_claims()))
        for level in levels:
            if level not in plans or frozenset(plans[level][1]) not in valid:
                cards, seconds = plan(table, level, chance)
                plans[level] = clock + seconds, cards
        finder = min(plans, key=plans.get)
        clock, cards = plans[finder]
        table = table.claim(cards)
        finders.append(finder)
    return finders, clock


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below_in_four_games_of_five(weaker, stronger):
    chance = Random(weaker)
    points = [Counter(race([weaker, stronger], chance)[0]) for _ in range(200)]
    assert mean(game[stronger] > game[weaker] for game in points) >= 0.8


@pytest.mark.parametrize(("level", "seconds"), [(1, 30), (4, 3)])
def test_a_level_keeps_its_stated_pace(level, seconds):
    chance = Random(level)
    games = [race([level], chance) for _ in range(100)]
    assert mean(clock / len(finders) for finders, clock in games) == pytest.approx(seconds, rel=0.1)


def test_its_time_varies_grows_with_difference_and_shrinks_with_choice():
    def times(*cards):
        return [plan(deal(NORMAL, cards), 2, Random(seed)).seconds for seed in range(300)]

    alike, unlike = times("0000", "1000", "2000"), times("0000", "1111", "2222")
    two_alike = times("0000", "1000", "2000", "0111", "1111", "2111")
    assert stdev(alike) > mean(alike) / 4
    assert mean(two_alike) < mean(alike) < mean(unlike)
