"""Whom the big screen names. A class sees only its leaders, so that no child is shown as last."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, Protocol

from django import template

from accounts.names.alphabet import alphabetical
from games.core.rendering.scores import RosterLine
from games.engine.formats import Format

register = template.Library()

MOST_LEADERS = 5
# More than these couldn't be read in the space beside the cards.
MOST_BESIDE_BOARD = 10


class Ranked(Protocol):
    @property
    def user_id(self) -> int: ...

    @property
    def rank(self) -> int: ...

    @property
    def points(self) -> int: ...


class Scoreboard(NamedTuple):
    named: list[RosterLine]
    unnamed_count: int
    has_scores: bool
    total_sets: int


@register.simple_tag
def online(players: Sequence[RosterLine]) -> list[RosterLine]:
    """By name, because after a game `players` come best first."""
    return sorted(filter(_is_online, players), key=lambda line: alphabetical(line.person.name))


@register.simple_tag
def scoreboard(players: Sequence[RosterLine], rules: Format, is_in_class: bool) -> Scoreboard:
    """During a game. `players` come best first. Someone offline stays only if they have scored."""
    has_scores = not rules.is_cooperative and all(line.points is not None for line in players)
    named = listed = [line for line in players if line.points or _is_online(line)]
    if has_scores and is_in_class:
        named = [line for line in listed[: _leader_count(listed)] if line.points]
    elif has_scores and not rules.has_own_boards:
        named = listed[:MOST_BESIDE_BOARD]
    total_sets = sum(line.points or 0 for line in players)
    return Scoreboard(named, len(listed) - len(named), has_scores, total_sets)


@register.simple_tag
def present(ranking: Sequence[Ranked], players: Sequence[RosterLine]) -> list[Ranked]:
    """After a game, as during it, someone offline stays only if they have scored."""
    here = {line.person.id for line in players if _is_online(line)}
    return [line for line in ranking if line.points or line.user_id in here]


@register.simple_tag
def named_results(
    ranking: Sequence[Ranked], players: Sequence[RosterLine], is_in_class: bool
) -> list[Ranked]:
    """After a game. Pupils who tie for a leading place are all named."""
    if not is_in_class:
        return present(ranking, players)
    return [line for line in ranking if line.points and line.rank <= _leader_count(ranking)]


def _is_online(line: RosterLine) -> bool:
    return bool(line.seat and line.seat.is_online)


def _leader_count(players: Sequence[object]) -> int:
    return min(ceil(len(players) / 2), MOST_LEADERS)
