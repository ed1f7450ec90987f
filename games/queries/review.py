from dataclasses import dataclass
from itertools import islice

from games.engine import Cards, Table
from games.models import Move
from games.queries.games import FinishedGame


@dataclass(frozen=True)
class Position:
    """The table just before a move. The last position, after them all, has no move."""

    number: int
    table: Table
    move: Move | None
    took_ms: int | None
    others: list[Cards]


def position_in(record: FinishedGame, number: int) -> Position:
    """Positions are numbered from 1 to one more than the number of moves."""
    [table] = islice(record.board.replay(move.cards for move in record.moves), number - 1, number)
    move, took_ms = [*record.timed_moves(), (None, None)][number - 1]
    taken = set(move.cards) if move else set()
    return Position(
        number, table, move, took_ms, [c for c in table.valid_claims() if set(c) != taken]
    )
