from dataclasses import dataclass
from itertools import islice

from accounts.refusals import invalid
from games.engine import Cards, Table
from games.models import Move
from games.queries.history import FinishedGame


@dataclass(frozen=True)
class Position:
    """The table just before a move. The last position, after them all, has no move."""

    number: int
    table: Table
    move: Move | None
    took_ms: int | None
    others: list[Cards]


def position_in(record: FinishedGame, typed: str | None) -> Position:
    last = len(record.moves) + 1
    typed = typed or "1"
    if not (typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= last):
        raise invalid("bad_move", f"This game’s positions are numbered from 1 to {last}.")
    number = int(typed)
    [table] = islice(record.game.replay(record.moves), number - 1, number)
    move, took_ms = [*record.timed_moves(), (None, None)][number - 1]
    taken = set(move.cards) if move else set()
    return Position(
        number, table, move, took_ms, [c for c in table.valid_claims() if set(c) != taken]
    )
