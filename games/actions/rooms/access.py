"""Finding a room by what someone typed, and deciding who may come in."""

from collections.abc import Iterable

from accounts import rate_limits
from accounts.models import User
from accounts.refusals import forbidden
from games.actions.rooms.refusals import kicked, room_closed
from games.events import SITE, AccessChanged, publish
from games.models import Room, Seat
from games.models.codes import parse_room_code
from games.queries.admission import is_kept_out
from games.queries.rooms import no_such_room


def find_room(typed: str, *, user: User | None, address: str) -> tuple[Room, Seat | None]:
    """The open room with this code, if the caller may see it, and their seat in it."""
    room = Room.objects.filter(code=parse_room_code(typed)).first()
    seat = room.seats.filter(user=user).select_related("user").first() if room and user else None
    if seat is None:
        # Right guesses are refused too, or the limit would only say which guesses were wrong.
        rate_limits.WRONG_CODES.check(address)
    if room is None:
        rate_limits.WRONG_CODES.spend(address)
        raise no_such_room()
    if room.closed_at:
        raise room_closed(room)
    if seat and seat.is_present:
        return room, seat
    if not room.is_public:
        require_admission(room, user, seat, watch=True)
    return room, None


def require_admission(room: Room, user: User | None, seat: Seat | None, *, watch: bool) -> None:
    """Refuse someone who may not come in, or go from watching to playing."""
    if seat and seat.is_kicked and not (watch and room.is_public):
        raise kicked()
    if seat and seat.is_present:
        return
    if room.is_locked and seat is None:  # A lock lets back in those who were here.
        raise forbidden("room_locked", "The host has locked this room.")
    if user and is_kept_out(room, user):
        raise forbidden("not_admitted", kicked().detail if seat else "You can’t join this room.")


def recheck_sockets(user_ids: Iterable[int]) -> None:
    """After commit, have every worker check at once that these people's sockets may stay."""
    publish(SITE, AccessChanged(tuple(user_ids)))
