"""Decides what to deal: which kind of Set, and among how many cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

from games.core.actions.insights import KINDS
from games.learn.training.evidence import support_for_kinds
from games.models import TrainingBoard

Boards = Sequence[TrainingBoard]

BOARDS_A_ROUND = 12
CARDS_AT_LEVEL = {1: 6, 2: 9, 3: 12, 4: 15}
QUICK_MS, SLOW_MS = 10_000, 25_000
SHOWN_TO_GO_UP, SHOWN_TO_GO_DOWN = 1, 4

ROUNDS_WEIGHED = 6
# The share of boards that follows the evidence. The rest is spread evenly.
FOCUSED = 0.7
# How sure the coach must be to name a kind.
SURE = 0.7
# Before any training, the odds that a given kind is slow, against none being slow. The second is
# for a kind that the player's games point to.
ODDS, ODDS_AFTER_GAMES = 0.17, 2.0


@dataclass(frozen=True)
class Plan:
    shares: list[float]
    """Of the boards, for each kind."""
    focus: int | None
    """The kind that gets extra boards, if it is clear enough to tell the player."""


def make_plan(rounds: Sequence[Boards], weak_in_games: int | None) -> Plan:
    """`rounds` ends with the latest."""
    chances = _chances_of_weakness(rounds, weak_in_games)
    even = (1 - FOCUSED * sum(chances)) / KINDS
    likeliest = chances.index(max(chances))
    is_clear = chances[likeliest] > SURE or likeliest == weak_in_games
    return Plan([even + FOCUSED * each for each in chances], likeliest if is_clear else None)


def _chances_of_weakness(rounds: Sequence[Boards], weak_in_games: int | None) -> list[float]:
    """For each kind, that it is the slow one. What they leave over is the chance that none is."""
    played = [boards for boards in rounds if boards]
    odds = [
        support * (ODDS_AFTER_GAMES if kind == weak_in_games else ODDS)
        for kind, support in enumerate(support_for_kinds(played[-ROUNDS_WEIGHED:]))
    ]
    chances = [each / (1 + sum(odds)) for each in odds]
    if weak_in_games is not None:
        # With one Set to a board, nothing else can catch the eye. So what games show still counts
        # when training shows nothing.
        chances[weak_in_games] += (1 - sum(chances)) / 2
    return chances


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
