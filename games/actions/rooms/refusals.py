"""The refusals that several actions on a room share."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.models import Room


def room_closed(room: Room) -> Refused:
    because = f" Reason: {room.closed_because}" if room.closed_because else ""
    return Refused("room_closed", f"This room has been closed.{because}", HTTPStatus.GONE)


def not_in_room() -> Refused:
    return forbidden("not_in_room", "Join this room first.")


def kicked() -> Refused:
    return forbidden("kicked", "You have been removed from this room.")


def require_host(room: Room, user: User) -> None:
    if room.runs_itself:
        raise forbidden("not_host", _("A tournament runs by itself, and has no host."))
    if room.host_id != user.pk:
        raise forbidden("not_host", "Only the host can do that.")


def require_owner(room: Room, user: User) -> None:
    if room.owner_id != user.pk:
        raise forbidden("not_owner", "Only the room’s owner can do that.")


def require_unsealed(room: Room) -> None:
    if room.is_sealed:
        raise forbidden("sealed", "This room is for one try at a puzzle, and nothing else.")


def require_not_clubs_own(room: Room) -> None:
    if room.is_clubs_own:
        raise forbidden("club_room", _("A club’s room has the club’s name, and lasts as it does."))
