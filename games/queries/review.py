from dataclasses import dataclass
from itertools import islice

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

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

    @property
    def what_else(self) -> str:
        """A heading for `others`."""
        table, count = self.table, len(self.others)
        if not count and not self.move:
            return _("Nothing was left to find.")
        if not count and table.found:
            return _("It was the last of %(total)s.") % {"total": apnumber(len(table.found) + 1)}
        if not count:
            return (
                _("Nothing else continued the chain.")
                if table.previous
                else _("It was the only one.")
            )
        if table.found or not self.move:
            words = ngettext(
                "%(count)d %(pattern)s was still to be found.",
                "%(count)d %(pattern)ss were still to be found.",
                count,
            )
        elif table.previous:
            words = ngettext(
                "%(count)d other %(pattern)s continued the chain.",
                "%(count)d other %(pattern)ss continued the chain.",
                count,
            )
        else:
            words = ngettext(
                "%(count)d other %(pattern)s was there.",
                "%(count)d other %(pattern)ss were there.",
                count,
            )
        return words % {"count": count, "pattern": table.mode.pattern.name}


def position_in(record: FinishedGame, number: int) -> Position:
    """Positions are numbered from 1 to one more than the number of moves."""
    tables = record.board.replay(move.cards for move in record.board_moves)
    [table] = islice(tables, number - 1, number)
    move, took_ms = [*record.timed_moves(), (None, None)][number - 1]
    taken = set(move.cards) if move else set()
    return Position(
        number, table, move, took_ms, [c for c in table.valid_claims() if set(c) != taken]
    )
