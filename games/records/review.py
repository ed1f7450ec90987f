"""A finished game, and each position in it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.models.users import distinct_colours
from accounts.refusals import missing
from games.core.queries.privacy import visible_games
from games.engine import Cards, Table
from games.engine.formats import Side, tie_winners
from games.models import Board, Game, Move, Participant
from games.models.teams import TeamScore
from games.records.usual_times import UsualTime, usual_times

COSTLIEST = 3


@dataclass(frozen=True)
class Find:
    move: Move
    ms: int
    """Since the move before it on that board."""
    usual: UsualTime | None
    """That of its finder."""

    @property
    def tenths_lost(self) -> int:
        """Against the usual time, as the page shows the two. A quick find's is negative."""
        return self.ms // 100 - self.usual.ms // 100 if self.usual else 0


@dataclass(frozen=True)
class FinishedGame:
    game: Game
    participants: list[Participant]
    """Best first, with their results."""
    moves: list[Move]
    """Of every board, in order of time."""
    featured: Participant
    """The player whose board is being reviewed."""

    @cached_property
    def colours(self) -> dict[int, str]:
        """By user. Those who began the game come first, as they did in the room."""
        dealt_in = sorted(self.participants, key=lambda each: (not each.is_starter, each.pk))
        own = distinct_colours({each.user_id: each.user.colour for each in dealt_in})
        return own | {p.user_id: team.team.colour for team, members in self.teams for p in members}

    @cached_property
    def sides(self) -> list[Side[Participant]]:
        return self.game.sides(self.participants)

    @property
    def teams(self) -> list[tuple[TeamScore, list[Participant]]]:
        """Those that played, best first."""
        played = (team for team in self.game.team_scores if team.size)
        return [(t, [p for p in self.participants if p.team == t.number]) for t in played]

    @property
    def board(self) -> Board:
        return self.featured.board

    @property
    def board_moves(self) -> list[Move]:
        return [move for move in self.moves if move.board_id == self.board.pk]

    @property
    def is_rated(self) -> bool:
        return any(each.result.rating_change is not None for each in self.participants)

    @property
    def tie_winners(self) -> list[Participant]:
        return tie_winners(self.sides)

    @property
    def has_forfeits(self) -> bool:
        return any(side.progress.has_forfeited for side in self.sides)

    @cached_property
    def finds(self) -> list[Find]:
        """Each move on the board."""
        usual = usual_times(
            self.game, [p for p in self.participants if p.board_id == self.board.pk]
        )
        finds, last = [], 0
        for move in self.board_moves:
            took = move.ms - max(last, move.participant.joined_ms)
            finds.append(Find(move, max(took, 0), usual.get(move.participant_id)))
            last = move.ms
        return finds

    @property
    def costliest(self) -> list[Find]:
        """The featured player's finds that took furthest beyond their usual time, worst first."""
        own = (find for find in self.finds if find.move.participant == self.featured)
        slow = (find for find in own if find.tenths_lost > 0)
        return sorted(slow, key=lambda find: -find.ms)[:COSTLIEST]


def find_game(slug: str, viewer: User | None) -> FinishedGame:
    """A game's deck is a secret until it is over, so a running game is not found."""
    game = visible_games(viewer).filter(slug=slug.lower()).first() if slug.isalnum() else None
    if game is None:
        raise missing("no_such_game", _("There is no game at this address."))
    if game.ended_at is None:
        raise missing(
            "game_not_over", _("This game is still being played. Come back when it ends.")
        )
    game.policy.require_no_spoiler(game, viewer)
    [record] = read_games([game], viewer)
    return record


def read_games(games: list[Game], viewer: User | None) -> list[FinishedGame]:
    """Two queries, for any number of finished games that the viewer may see."""
    by_pk = {game.pk: game for game in games}
    players: defaultdict[int, list[Participant]] = defaultdict(list)
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    everyone = Participant.objects.filter(game__in=games).select_related("user", "board", "result")
    participants = {each.pk: each for each in everyone.order_by("pk")}
    for each in participants.values():
        each.game = each.board.game = by_pk[each.game_id]
        players[each.game_id].append(each)
    for move in Move.objects.filter(board__game__in=games).order_by("number", "board"):
        move.participant = participants[move.participant_id]
        moves[move.participant.game_id].append(move)
    return [_in_order(game, players[game.pk], moves[game.pk], viewer) for game in games]


def _in_order(
    game: Game, participants: list[Participant], moves: list[Move], viewer: User | None
) -> FinishedGame:
    if game.format_rules.has_own_boards:
        moves.sort(key=lambda move: move.ms)
    order = game.format_rules.final_order
    best_first = sorted(participants, key=lambda each: (each.result.rank, order(each.progress)))
    own = (each for each in best_first if each.user == viewer)
    return FinishedGame(game, best_first, moves, featured=next(own, best_first[0]))


@dataclass(frozen=True)
class Position:
    """The table just before a move. The last position, after them all, has no move."""

    number: int
    table: Table
    find: Find | None
    others: list[Cards]

    @property
    def move(self) -> Move | None:
        return self.find.move if self.find else None

    @property
    def what_else(self) -> str:
        """A heading for `others`."""
        table, count = self.table, len(self.others)
        if not count and not self.move:
            return _("Nothing was left to find.")
        if not count and table.found:
            return _("It was the last of %(total)s.") % {"total": apnumber(len(table.found) + 1)}
        if not count and table.previous:
            return _("Nothing else continued the chain.")
        if not count:
            return _("It was the only one.")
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
    find = [*record.finds, None][number - 1]
    taken = set(find.move.cards) if find else set()
    return Position(number, table, find, [c for c in table.valid_claims() if set(c) != taken])
