"""Simulated players, each with one weakness or none, and what their profile would tell them."""

import random

import pytest

from games.core.actions import insights
from games.engine import MODES, deal
from games.models import Statistics
from games.records.insights import Insights

pytestmark = pytest.mark.once

NORMAL = MODES["normal"]
PLAYERS, GAMES = 20, 10


def differences(cards):
    return [len(set(digits)) > 1 for digits in zip(*cards, strict=True)]


# What each is told, and the Sets that they take only when the board has no other.
WEAKNESSES = {
    "only one feature differs": lambda cards: sum(differences(cards)) == 1,
    "two features differ": lambda cards: sum(differences(cards)) == 2,
    "three features differ": lambda cards: sum(differences(cards)) == 3,
    "all four features differ": lambda cards: sum(differences(cards)) == 4,
    "numbers differ": lambda cards: differences(cards)[0],
    "colours differ": lambda cards: differences(cards)[1],
    "shapes differ": lambda cards: differences(cards)[2],
    "shadings differ": lambda cards: differences(cards)[3],
    "No blind spot": lambda cards: False,
}


def play(overlooks, chance):
    table, seen = deal(NORMAL, chance.sample(NORMAL.deck, len(NORMAL.deck))), []
    while claims := table.valid_claims():
        cards = chance.choice([each for each in claims if not overlooks(each)] or claims)
        seen.append(insights.sighting(table, cards))
        table = table.claim(cards)
    return insights.summarise(seen, [5000] * len(seen))


def verdict_after_ten_games(overlooks, chance):
    row = Statistics()
    for _ in range(GAMES):
        row.insight = insights.combine(row.insight, play(overlooks, chance))
    return Insights.of([row]).verdict


@pytest.mark.parametrize("weakness", WEAKNESSES)
def test_nine_players_in_ten_are_told_their_own_weakness_after_ten_games(weakness):
    chance = random.Random(weakness)
    verdicts = [verdict_after_ten_games(WEAKNESSES[weakness], chance) for _ in range(PLAYERS)]
    assert sum(weakness in verdict for verdict in verdicts) >= 0.9 * PLAYERS


@pytest.mark.parametrize(("finds", "words"), [(48, "2 more Sets in"), (49, "1 more Set in")])
def test_the_finds_still_needed_are_counted_in_good_english(finds, words):
    assert words in Insights(finds, kinds=[]).verdict
