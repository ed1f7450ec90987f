"""Finding a room by what someone typed, and deciding who may come in."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import forbidden, missing
from accounts.requests import rate_limits
from games.core.actions.refusals import kicked, room_closed, room_locked
from games.core.policies import policy_of
from games.core.queries.admission import is_kept_out
from games.core.queries.privacy import may_know_of
from games.core.queries.rooms import no_such_room
from games.models import Room, Seat
from games.models.codes import parse_room_code


def find_room(typed: str, *, user: User | None, address: str) -> tuple[Room, Seat | None]:
    """The open room with this code, if the caller may see it, and their seat in it."""
    code = parse_room_code(typed)
    seats = Seat.objects.select_related("room", "user")
    seat = seats.filter(room__code=code, user=user).first() if user else None
    room = seat.room if seat else Room.objects.filter(code=code).first()
    if seat is None:
        # Right guesses are refused too, or the limit would only say which guesses were wrong.
        rate_limits.WRONG_CODES.check(address)
    if room is None or not may_know_of(room, user, seat):
        if seat:  # They have been here, so it gives nothing away.
            raise missing("no_such_room", _("You are no longer in this room’s club or class."))
        rate_limits.WRONG_CODES.spend(address)
        raise no_such_room()
    if room.closed_at:
        raise room_closed(room)
    if seat and seat.is_present:
        return room, seat
    if not room.is_public or (user and user.is_pupil):
        require_admission(room, user, seat, watch=True)
    return room, None


def require_admission(room: Room, user: User | None, seat: Seat | None, *, watch: bool) -> None:
    """Refuse someone who may not come in, or go from watching to playing."""
    if not may_know_of(room, user, seat):
        raise no_such_room()
    if user and not room.is_in_class:
        require_not_pupil(user)
    policy = policy_of(room)
    if not policy.has_member_list:
        _require_not_shut_out(room, user, seat, watch=watch)
    policy.require_admission(user, seat, watch=watch)


def _require_not_shut_out(room: Room, user: User | None, seat: Seat | None, *, watch: bool) -> None:
    """By a kick, the lock or a block."""
    if seat and seat.is_shut_out and not (watch and room.is_public):
        raise kicked()
    if seat and seat.is_present:
        return
    if room.is_locked and seat is None:  # A lock lets back in those who were here.
        raise room_locked()
    if user and is_kept_out(room, user):
        raise forbidden("not_admitted", kicked().detail if seat else _("You can’t join this room."))
