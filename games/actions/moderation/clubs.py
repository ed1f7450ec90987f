"""Renaming and closing clubs and tournaments."""

from django.db.models import QuerySet

from accounts.models import User
from accounts.refusals import Refused
from games.actions.clubs.lifecycle import close_club as close
from games.actions.clubs.lifecycle import set_club_name
from games.actions.locks import room_with_id
from games.actions.moderation.audit import moderating
from games.actions.play.exits import make_casual, require_not_rated
from games.actions.rooms.options import clean_title
from games.actions.texts import clean_reason
from games.actions.tournaments.planning import cancel
from games.events import OptionsChanged
from games.models import Audience, CasualReason, Club, Room, Tournament
from games.queries.tournaments import every_week_of


def rename_club(club: Club, *, by: User, name: str, reason: str = "") -> None:
    rooms = room_with_id(club.room_id)
    with moderating(by, "Renamed a club", club, reason=reason, rooms=rooms) as changes:
        if not changes:
            raise _already_closed()
        set_club_name(changes[0], club, clean_title(by, name))


def close_club(club: Club, *, by: User, reason: str) -> None:
    """As if an organiser had deleted it, so a class's pupils go too."""
    reason, rooms = clean_reason(reason), room_with_id(club.room_id)
    with moderating(by, "Closed a club", club, reason=reason, rooms=rooms) as changes:
        if not changes:
            raise _already_closed()
        room = changes[0].room
        require_not_rated(room, by)
        if room.is_playing and room.game:
            make_casual(changes[0], room.game, CasualReason.MODERATOR)
        close(changes[0], club, reason)


def rename_tournament(tournament: Tournament, *, by: User, name: str, reason: str = "") -> None:
    """Its page stays for good, so this works at any time. A weekly one has passed its name on."""
    weeks, rooms = every_week_of(tournament), open_rooms_of(tournament)
    with moderating(by, "Renamed a tournament", tournament, reason=reason, rooms=rooms) as changes:
        tournament.name = clean_title(by, name)
        weeks.update(name=tournament.name)
        for change in changes:
            change.room.name = tournament.name
            change.emit(OptionsChanged())


def close_tournament(tournament: Tournament, *, by: User, reason: str) -> None:
    """Stop it, if it isn't over, and take it off the public lists."""
    reason, rooms = clean_reason(reason), room_with_id(tournament.room_id)
    with moderating(by, "Closed a tournament", tournament, reason=reason, rooms=rooms) as changes:
        for change in changes:
            cancel(change, reason)
        listed = Tournament.objects.filter(pk=tournament.pk, visibility=Audience.PUBLIC)
        listed.update(visibility=Audience.PRIVATE)


def open_rooms_of(tournament: Tournament) -> QuerySet[Room]:
    return Room.objects.open().filter(pk__in=every_week_of(tournament).values("room"))


def _already_closed() -> Refused:
    return Refused("club_closed", "That club has already closed.")
