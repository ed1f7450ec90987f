"""The refusals that several actions on a room share."""

from http import HTTPStatus

from accounts.refusals import Refused, forbidden
from games.models import Room


def room_closed(room: Room) -> Refused:
    because = f" Reason: {room.closed_because}" if room.closed_because else ""
    return Refused("room_closed", f"This room has been closed.{because}", HTTPStatus.GONE)


def not_in_room() -> Refused:
    return forbidden("not_in_room", "Join this room first.")


def kicked() -> Refused:
    return forbidden("kicked", "You have been removed from this room.")


def require_unsealed(room: Room) -> None:
    if room.is_sealed:
        raise forbidden("sealed", "This room is for one try at a puzzle, and nothing else.")
