"""How a computer opponent looks at a board: as a person would, and about as fast."""

from math import log
from random import Random
from typing import NamedTuple

from games.engine.cards import Cards, differing_features
from games.engine.marking import gettext_noop
from games.engine.table import Table


class Level(NamedTuple):
    name: str
    seconds: float
    """What a Set takes it on average, in Normal."""


LEVELS = {
    1: Level(gettext_noop("Gentle"), 30),
    2: Level(gettext_noop("Steady"), 14),
    3: Level(gettext_noop("Quick"), 6.5),
    4: Level(gettext_noop("Lightning"), 3),
}

# The share of its time that goes on taking in the board and clicking, however easy the claim.
FIXED_SHARE = 0.2
# Makes the mean of the quickest of a Normal board's searches come to 1.
CALIBRATION = 1.52
# On a board with many claims, nobody is working on all of them at once.
MOST_SEARCHES = 6


class Plan(NamedTuple):
    cards: Cards
    seconds: float


def plan(table: Table, level: int, chance: Random) -> Plan:
    """What it will claim, and when. Each claim is a search of its own, and the quickest wins."""
    claims = table.valid_claims()
    searches = chance.sample(claims, min(len(claims), MOST_SEARCHES))
    effort, cards = min(
        (_difficulty(cards) * chance.gammavariate(2, 0.5), cards) for cards in searches
    )
    return Plan(
        cards, LEVELS[level].seconds * (FIXED_SHARE + (1 - FIXED_SHARE) * CALIBRATION * effort)
    )


def typical_seconds(level: int, claim_size: int) -> float:
    return LEVELS[level].seconds * _size_factor(claim_size)


def nearest_level(seconds: float, claim_size: int) -> int:
    """For someone who takes this long over a find. Half as long is as near as twice as long."""
    return min(LEVELS, key=lambda level: abs(log(typical_seconds(level, claim_size) / seconds)))


def _difficulty(cards: Cards) -> float:
    """About 1 for a typical Set. It grows with the features that differ, and with the cards."""
    return (0.3 + 0.26 * len(differing_features(cards))) * _size_factor(len(cards))


def _size_factor(claim_size: int) -> float:
    return float((claim_size / 3) ** 2.5)
