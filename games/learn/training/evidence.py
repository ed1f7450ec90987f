"""What the times in someone's training say about which kind of Set slows them down.

A slow board could be blamed on any of its Set's kinds, or on luck. So each explanation is tried:
its effect is taken out of every time, and the closer that leaves the times, the likelier it is.

Times are held as logarithms, so that "twice as long" adds the same amount to any of them.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from games.core.actions.insights import KINDS, kinds_of
from games.engine.cards import differing_features
from games.models import TrainingBoard

# How many times as long a slow kind might take.
SLOWDOWNS = (math.log(1.6), math.log(2.5))
# The same for each further feature that differs. That slows most people, and is no weakness.
STEPS = (math.log(1), math.log(1.1), math.log(1.2))
# No board counts as further than this from its round's median. One that was shown counts as this.
FURTHEST = math.log(3.5)
# A first guess at how much times vary by luck, and the number of boards that the guess is worth.
LUCK, LUCK_BOARDS = 0.5, 6


class Find(NamedTuple):
    time: float
    """Against its round's median."""
    differences: int
    """How many features differ in its Set."""
    kinds: tuple[int, ...]


def support_for_kinds(rounds: Sequence[Sequence[TrainingBoard]]) -> list[float]:
    """For each kind, how many times likelier these rounds are if it is slow than if none is."""
    finds = [_finds(boards) for boards in rounds]

    def likelihood(kind: int | None, slowdowns: Sequence[float]) -> float:
        return fmean(_fit(finds, kind, slowdown, step) for slowdown in slowdowns for step in STEPS)

    if_none_is_slow = likelihood(None, [0])
    return [likelihood(kind, SLOWDOWNS) / if_none_is_slow for kind in range(KINDS)]


def _finds(boards: Sequence[TrainingBoard]) -> list[Find]:
    times = [math.inf if board.ms is None else math.log(max(board.ms, 1)) for board in boards]
    middle = median([time for time in times if time < math.inf] or [0])
    return [
        Find(
            time=min(max(time - middle, -FURTHEST), FURTHEST),
            differences=len(differing_features(board.cards)),
            kinds=kinds_of(board.cards),
        )
        for time, board in zip(times, boards, strict=True)
    ]


def _fit(rounds: list[list[Find]], slow_kind: int | None, slowdown: float, step: float) -> float:
    """How likely it is that luck alone made what this explanation leaves unexplained.

    This is Student's t-distribution, in which steady times convince sooner than erratic ones.
    """
    scatter, boards = LUCK_BOARDS * LUCK**2, LUCK_BOARDS
    for finds in rounds:
        left = [
            time - step * differences - slowdown * (slow_kind in kinds)
            for time, differences, kinds in finds
        ]
        # Each round has its own mean, since the level, the device and the day all matter.
        mean = sum(left) / len(left)
        scatter += sum((time - mean) ** 2 for time in left)
        boards += len(left) - 1
    return math.pow(scatter, -boards / 2)
