"""The formats. Each says who plays on which board, when the game ends and how players rank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple


class Progress(NamedTuple):
    """How one player stands."""

    points: int = 0
    last_move: int = 0
    """The number, on their board, of the move that brought them to those points."""
    has_finished: bool = False
    """Whether their board has been played out."""
    has_left: bool = False
    has_forfeited: bool = False


@dataclass(frozen=True)
class Format:
    key: str
    name: str
    board_of: Callable[[int], int]
    """The board of each player, both counted from 0 in the order that they are dealt in."""
    is_over: Callable[[Iterable[Progress]], bool]
    order: Callable[[Progress], tuple[int, ...]]
    """Sorts by score, the best first."""

    def final_order(self, player: Progress) -> tuple[int, ...]:
        """Those who forfeit come after all the others."""
        return (player.has_forfeited, *self.order(player))

    def ranks(self, best_first: Sequence[Progress]) -> list[int]:
        """1, 2, 3 and so on, but those whom the order can't tell apart share a place."""
        keys = list(map(self.final_order, best_first))
        return [keys.index(key) + 1 for key in keys]


SHARED = Format(
    key="shared",
    name="One board",
    board_of=lambda player: 0,
    is_over=lambda players: any(player.has_finished for player in players),
    order=lambda player: (-player.points, player.last_move),
)

FORMATS: Mapping[str, Format] = MappingProxyType({SHARED.key: SHARED})
