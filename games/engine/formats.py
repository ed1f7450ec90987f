"""The formats. Each says who plays on which board, when the game ends and how sides rank.

A side is whoever shares one score: a player alone, a team, or everyone in a game played together.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from types import MappingProxyType
from typing import Generic, NamedTuple, Protocol, TypeVar

from games.engine.marking import gettext_noop


class Progress(NamedTuple):
    """How a player or a side stands."""

    points: float = 0
    last_move: int = 0
    """The number, on their board, of the move that brought them to those points."""
    has_finished: bool = False
    """Whether their board has been played out."""
    has_left: bool = False
    has_forfeited: bool = False
    last_move_ms: int = 0
    """What the game's clock showed at that move."""
    team: int = 0
    """From 1, or 0 in a game with no teams."""
    is_starter: bool = True
    """Whether they were dealt in at the start."""


class Player(Protocol):
    @property
    def progress(self) -> Progress: ...


P = TypeVar("P", bound=Player)


class Side(NamedTuple, Generic[P]):
    members: Sequence[P]
    """Best first."""
    progress: Progress
    rank: int
    has_won_tie: bool
    """Whether only reaching its score first puts it above another side."""


def tie_winners(sides: Iterable[Side[P]]) -> list[P]:
    """The players who won a tie. A team's is its own, and none of its players'."""
    return [side.members[0] for side in sides if side.has_won_tie and not side.progress.team]


@dataclass(frozen=True)
class Format:
    key: str
    name: str
    board_of: Callable[[int], int]
    """The board of each player, both counted from 0 in the order that they are dealt in."""
    is_over: Callable[[Iterable[Progress]], bool]
    order: Callable[[Progress], tuple[float, ...]]
    """Sorts by score, the best first."""
    pool: Callable[[Sequence[Progress], int], Progress]
    """How teammates stand between them, given the most claims that the deck could hold."""
    rule: str = ""
    max_players: int = 40
    has_own_boards: bool = False
    has_time_limit: bool = False
    is_cooperative: bool = False
    """Whether everyone is on one side."""

    @property
    def is_contested(self) -> bool:
        """Whether two players can go for the same cards, and it matters who is first."""
        return not (self.has_own_boards or self.is_cooperative)

    def final_order(self, player: Progress) -> tuple[float, ...]:
        """Someone who plays alone and forfeits comes after all the others."""
        return (int(player.has_forfeited and not self._shared_side(player)), *self.order(player))

    def ranks(self, best_first: Sequence[Progress]) -> list[int]:
        """1, 2, 3 and so on, but those whom the order can't tell apart share a place."""
        keys = list(map(self.final_order, best_first))
        return [keys.index(key) + 1 for key in keys]

    def sides(self, players: Iterable[P], most_claims: int) -> list[Side[P]]:
        """Best first. Those who tie stay in the order in which they are given."""
        alone: list[tuple[list[P], Progress]] = []
        teams: dict[int, list[P]] = {}
        for player in sorted(players, key=lambda each: self.final_order(each.progress)):
            if side := self._shared_side(progress := player.progress):
                teams.setdefault(side, []).append(player)
            else:
                alone.append(([player], progress))
        pooled = [
            (members, self.pool([each.progress for each in members], most_claims))
            for _, members in sorted(teams.items())
        ]
        best_first = sorted(alone + pooled, key=lambda side: self.final_order(side[1]))
        standings = [progress for _, progress in best_first]
        return [
            Side(members, progress, rank, self._wins_tie(progress, standings))
            for (members, progress), rank in zip(best_first, self.ranks(standings), strict=True)
        ]

    def _wins_tie(self, side: Progress, others: Iterable[Progress]) -> bool:
        if self.has_own_boards and side.has_finished:  # Their time is their score.
            return False
        score = side.points, side.has_forfeited
        level = (each for each in others if (each.points, each.has_forfeited) == score)
        return any(self.order(side) < self.order(each) for each in level)

    def _shared_side(self, player: Progress) -> int:
        """Its number, or 0 for someone who plays alone."""
        return 1 if self.is_cooperative else player.team


def _total(members: Sequence[Progress], most_claims: int) -> Progress:
    return Progress(
        points=sum(each.points for each in members),
        last_move=max(each.last_move for each in members),
        last_move_ms=max(each.last_move_ms for each in members),
        team=members[0].team,
    )


SHARED = Format(
    key="shared",
    name=gettext_noop("One board"),
    board_of=lambda player: 0,
    is_over=lambda players: any(player.has_finished for player in players),
    order=lambda player: (-player.points, player.last_move),
    pool=_total,
    rule=gettext_noop("Everyone looks for Sets in the same cards."),
)


def _all_are_done(players: Iterable[Progress]) -> bool:
    """A race that everyone has left is abandoned, not over."""
    staying = [player for player in players if player.has_finished or not player.has_left]
    return bool(staying) and all(player.has_finished for player in staying)


def _race_order(player: Progress) -> tuple[float, ...]:
    """One deck can be cleared with more Sets or fewer, so those who clear it rank by time alone."""
    if player.has_finished:
        return (0, 0, player.last_move_ms)
    return (1, -player.points, player.last_move_ms)


def _average(members: Sequence[Progress], most_claims: int) -> Progress:
    """Of those who started, so that nobody can raise it by leaving or lower it by coming late.

    Clearing the deck counts as the most that it could hold, so it is never worse than not.
    """
    starters = [each for each in members if each.is_starter] or [Progress()]
    return Progress(
        points=fmean(most_claims if each.has_finished else each.points for each in starters),
        last_move_ms=max(each.last_move_ms for each in starters),
        team=members[0].team,
    )


RACE = Format(
    key="race",
    name=gettext_noop("Race"),
    board_of=lambda player: player,
    is_over=_all_are_done,
    order=_race_order,
    pool=_average,
    rule=gettext_noop("Everyone gets their own copy of the same deck."),
    max_players=100,
    has_own_boards=True,
    has_time_limit=True,
)

TOGETHER = replace(
    SHARED,
    key="together",
    name=gettext_noop("Together"),
    order=lambda player: (),
    rule=gettext_noop("Clear the deck as a team, as fast as you can."),
    is_cooperative=True,
)

FORMATS: Mapping[str, Format] = MappingProxyType(
    {each.key: each for each in (SHARED, RACE, TOGETHER)}
)
