"""Who is in which team. A seat keeps its team from game to game, until the teams are dealt again.

Other actions call these inside a change, and then settle the lineup.
"""

from collections import Counter
from random import SystemRandom

from django.db.models import TextChoices
from django.utils.translation import gettext as _

from accounts.refusals import Refused, invalid
from games.core.actions.changes import Change
from games.core.events import RoomChanged
from games.core.queries.rooms import present_seats
from games.core.queries.stakes import next_players
from games.engine.computers import typical_seconds
from games.engine.teams import even_teams
from games.models import Room, Seat, Statistics


class Dealing(TextChoices):
    PACE = "pace"
    RANDOM = "random"


def require_one_way_to_score(room: Room) -> None:
    """Teams, a match and playing together each say who wins, so a room can have only one."""
    if room.teams and room.format_rules.is_cooperative:
        detail = _("In the format “%(format)s” everyone is in one team. Turn teams off first.")
        raise invalid("bad_teams", detail % {"format": _(room.format_rules.name)})
    if room.first_to and room.teams:
        raise invalid("bad_teams", _("Teams can’t play a match. Choose one or the other."))
    if room.first_to and room.has_teammates:
        detail = _("Nobody wins in the format “%(format)s”, so it can’t be played as a match.")
        raise invalid("bad_first_to", detail % {"format": _(room.format_rules.name)})


def require_open_teams(room: Room) -> None:
    if not room.teams:
        raise invalid("no_teams", _("This room has no teams. Choose how many first."))
    if not room.is_between_games:
        raise Refused("already_playing", _("You can change teams when this game is over."))


def share_out_teams(change: Change, how: str = Dealing.PACE) -> None:
    """Those who would play now are dealt. Everyone else joins a team as a latecomer does."""
    room = change.room
    room.seats.filter(team__gt=0).update(team=0)
    change.emit(RoomChanged())
    if not room.teams:
        return
    players = next_players(present_seats(room))
    SystemRandom().shuffle(players)
    speeds = _speeds(room, players) if how == Dealing.PACE else [0.0] * len(players)
    teams = even_teams(speeds, room.teams, is_averaged=room.format_rules.has_own_boards)
    for seat, team in zip(players, teams, strict=True):
        seat.team = team
    Seat.objects.bulk_update(players, ["team"])


def _speeds(room: Room, players: list[Seat]) -> list[float]:
    """In finds a second. Someone who is new to the mode counts as the slowest."""
    rows = Statistics.objects.filter(user__in=[seat.user_id for seat in players], mode=room.mode)
    pace_ms: dict[int, float | None] = {
        row.user_id: row.recent_pace_ms for row in rows.only("user", "form")
    }
    for seat in players:
        if level := seat.user.computer_level:
            pace_ms[seat.user_id] = 1000 * typical_seconds(level, room.rules.pattern.size)
    return [1000 / ms if (ms := pace_ms.get(seat.user_id)) else 0 for seat in players]


def team_for(room: Room, seat: Seat) -> int:
    """A player's own team, or else the smallest.

    For someone online, only those online count. A computer that is about to leave never does.
    """
    if seat.team or not room.teams:
        return seat.team
    players = list(room.seats.players().filter(is_stopgap=False).values_list("team", "is_online"))
    here = Counter(team for team, is_online in players if is_online and seat.is_online)
    sizes = Counter(team for team, _is_online in players)
    return min(range(1, room.teams + 1), key=lambda team: (here[team], sizes[team]))
