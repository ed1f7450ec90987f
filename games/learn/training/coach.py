"""Decides what to deal: which kind of Set, and among how many cards.

A slow board could be blamed on any of its Set's kinds, or on luck. So nine explanations of all the
recent times are weighed against each other: that one of the eight kinds is slow, or that none is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from random import Random
from statistics import fmean, median

from games.core.actions.insights import KINDS, kinds_of
from games.models import TrainingBoard

Boards = Sequence[TrainingBoard]

BOARDS_A_ROUND = 12
CARDS_AT_LEVEL = {1: 6, 2: 9, 3: 12, 4: 15}
QUICK_MS, SLOW_MS = 10_000, 25_000
SHOWN_TO_GO_UP, SHOWN_TO_GO_DOWN = 1, 4

ROUNDS_WEIGHED = 6
# The share of boards that follows the evidence. The rest is spread evenly.
FOCUSED = 0.5
# How sure the coach must be to name a kind.
SURE = 0.7
# Before any training, the odds that a given kind is slow, against none being slow.
ODDS, ODDS_AFTER_GAMES = 0.17, 2.0

# These are natural logarithms of time, so that a difference is a ratio.
SLOWDOWNS = (math.log(1.5), math.log(2), math.log(3))
# No board counts as further than this from its round's median. One that was shown counts as this.
FURTHEST = math.log(3.5)
# Each feature that differs slows everyone. A player's own step is taken to be near this one.
USUAL_STEP, STEP_SPREAD = 0.08, 0.1
# How much times vary by luck. The guess counts for this many boards, beside the player's own.
LUCK, LUCK_BOARDS = 0.5, 6


@dataclass(frozen=True)
class Plan:
    shares: list[float]
    """Of the boards, for each kind."""
    focus: int | None
    """The kind that gets extra boards, if it is clear enough to tell the player."""


def make_plan(rounds: Sequence[Boards], weak_in_games: int | None) -> Plan:
    """`rounds` ends with the latest."""
    odds = [
        support * (ODDS_AFTER_GAMES if kind == weak_in_games else ODDS)
        for kind, support in enumerate(_support(rounds))
    ]
    chances = [each / (1 + sum(odds)) for each in odds]
    if weak_in_games is not None:
        # With one Set to a board, nothing else can catch the eye. So what games show still counts
        # when training shows nothing.
        chances[weak_in_games] += (1 - sum(chances)) / 2
    even = (1 - FOCUSED * sum(chances)) / KINDS
    likeliest = chances.index(max(chances))
    is_clear = chances[likeliest] > SURE or likeliest == weak_in_games
    return Plan([even + FOCUSED * each for each in chances], likeliest if is_clear else None)


def choose_target(plan: Plan, so_far: Boards, chance: Random) -> int:
    """A kind that is behind its share of this round. Luck decides between those that are close.

    No kind gets more than half of a round, or three boards running.
    """
    targets = [board.target for board in so_far]
    allowed = [
        kind
        for kind in range(KINDS)
        if targets.count(kind) < BOARDS_A_ROUND // 2 and targets[-2:] != [kind, kind]
    ]
    owed = [share * (len(targets) + 1) - targets.count(k) for k, share in enumerate(plan.shares)]
    return max(allowed, key=lambda kind: owed[kind] + chance.random())


def typical_ms(boards: Boards) -> int | None:
    times = [board.ms for board in boards if board.ms is not None]
    return round(median(times)) if times else None


def level_after(level: int, boards: Boards) -> int:
    shown, typical = sum(board.ms is None for board in boards), typical_ms(boards) or 0
    if shown >= SHOWN_TO_GO_DOWN or typical > SLOW_MS:
        level -= 1
    elif shown <= SHOWN_TO_GO_UP and typical <= QUICK_MS:
        level += 1
    return min(max(level, min(CARDS_AT_LEVEL)), max(CARDS_AT_LEVEL))


def _support(rounds: Sequence[Boards]) -> list[float]:
    """For each kind, how many times likelier these times are if it is slow than if none is."""
    rounds = [boards for boards in rounds if boards][-ROUNDS_WEIGHED:]
    kinds = [[kinds_of(board.cards) for board in boards] for boards in rounds]
    steps = _centred([[each[0] for each in boards] for boards in kinds])
    times = _centred([_log_times(boards) for boards in rounds])
    times = _without_step([t - USUAL_STEP * s for t, s in zip(times, steps, strict=True)], steps)
    # A normal distribution whose spread is unknown, so steady times convince sooner.
    power = (len(steps) - len(rounds) + LUCK_BOARDS) / 2

    def misfit(errors: Sequence[float]) -> float:
        return LUCK_BOARDS * LUCK**2 + _dot(errors, errors)

    def support(kind: int) -> float:
        is_of = _without_step(_centred([[kind in each for each in b] for b in kinds]), steps)
        errors = ([t - slow * x for t, x in zip(times, is_of, strict=True)] for slow in SLOWDOWNS)
        return fmean((misfit(times) / misfit(each)) ** power for each in errors)

    return [support(kind) for kind in range(KINDS)]


def _log_times(boards: Boards) -> list[float]:
    logs = [math.inf if board.ms is None else math.log(max(board.ms, 1)) for board in boards]
    middle = math.log(typical_ms(boards) or 1)
    return [min(max(each - middle, -FURTHEST), FURTHEST) for each in logs]


def _centred(rounds: Sequence[Sequence[float]]) -> list[float]:
    """Each against its own round's mean, since the level, the device and the day all matter."""
    means = map(fmean, rounds)
    return [each - mean for values, mean in zip(rounds, means, strict=True) for each in values]


def _without_step(values: list[float], steps: list[float]) -> list[float]:
    """What is left after a straight line through the number of features that differ.

    One made-up point holds the line near flat until there are boards enough to tilt it.
    """
    values, steps = [*values, 0], [*steps, LUCK / STEP_SPREAD]
    slope = _dot(values, steps) / _dot(steps, steps)
    return [value - slope * step for value, step in zip(values, steps, strict=True)]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return math.fsum(map(mul, first, second))
