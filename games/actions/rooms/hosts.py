"""Who owns a room, and who hosts it while they are away."""

from datetime import timedelta

from django.conf import settings

from games.actions.changes import Change
from games.events import HostChanged, OwnerChanged
from games.models import Role, Room, Seat


def review_hosts(change: Change, seats: list[Seat]) -> None:
    """`seats` are those of the people who are present, in order of arrival."""
    room = change.room
    stand_in = _stand_in(room, seats)
    owner = _owner(room, seats, stand_in)
    is_replaced = room.has_stand_in and owner and _is_away(owner, settings.HOST_REPLACED_AFTER)
    host = stand_in if is_replaced and stand_in else owner
    if (owner_id := owner.user_id if owner else None) != room.owner_id:
        room.owner_id = owner_id
        # Nobody would be left to unlock it.
        room.is_locked &= owner_id is not None or room.is_sealed
        change.emit(OwnerChanged(owner_id))
    if (host_id := host.user_id if host else None) != room.host_id:
        room.host_id = host_id
        change.emit(HostChanged(host_id))


def _owner(room: Room, seats: list[Seat], heir: Seat | None) -> Seat | None:
    owner = next((seat for seat in seats if seat.user_id == room.owner_id), None)
    if owner is None:
        return heir or next(iter(_candidates(seats)), None)
    has_lost_it = room.is_public and _is_away(owner, settings.ABANDONED_AFTER)
    return heir if has_lost_it and heir and heir.is_online else owner


def _stand_in(room: Room, seats: list[Seat]) -> Seat | None:
    """The host, unless they are away and someone else is online."""
    host = next((seat for seat in seats if seat.user_id == room.host_id), None)
    if host and not _is_away(host, settings.HOST_REPLACED_AFTER):
        return host
    return next((seat for seat in _candidates(seats) if seat.is_online), host)


def _candidates(seats: list[Seat]) -> list[Seat]:
    """Someone who waits to play can host, so as to end a deserted game."""
    return [seat for role in (Role.PLAYER, Role.NEXT) for seat in seats if seat.role == role]


def _is_away(seat: Seat, length: timedelta) -> bool:
    return not seat.is_online and seat.is_away_for(length)
