"""Who owns a room, and who hosts it while they are away."""

from datetime import timedelta

from django.conf import settings

from games.actions.changes import Change
from games.events import HostChanged, OwnerChanged
from games.models import Membership, Role, Room, Seat


def review_hosts(change: Change, seats: list[Seat]) -> None:
    """`seats` are those of the people who are present, in order of arrival."""
    room = change.room
    if room.runs_itself:
        return
    owner_id, host_id = (_club_hosts if room.is_clubs_own else _hosts)(room, seats)
    if owner_id != room.owner_id:
        room.owner_id = owner_id
        # Nobody would be left to unlock it.
        room.is_locked &= owner_id is not None or room.is_sealed
        change.emit(OwnerChanged(owner_id))
    if host_id != room.host_id:
        room.host_id = host_id
        change.emit(HostChanged(host_id))


def _hosts(room: Room, seats: list[Seat]) -> tuple[int | None, int | None]:
    """The ids of the owner and the host."""
    stand_in = _stand_in(room, seats)
    owner = _owner(room, seats, stand_in)
    is_replaced = room.has_stand_in and owner and _is_away(owner, settings.HOST_REPLACED_AFTER)
    host = stand_in if is_replaced and stand_in else owner
    return owner.user_id if owner else None, host.user_id if host else None


def _club_hosts(room: Room, seats: list[Seat]) -> tuple[int | None, int | None]:
    """An organiser who is there has the room. With none there, any member but a pupil stands in."""
    organisers = Membership.objects.filter(club=room.club_id, is_organiser=True).order_by("pk")
    ids = list(organisers.values_list("user", flat=True))
    near = (seat for seat in seats if not _is_away(seat, settings.HOST_REPLACED_AFTER))
    there = [seat.user_id for seat in near if seat.user_id in ids]
    candidates = there or ids
    owner_id = room.owner_id if room.owner_id in candidates else next(iter(candidates), None)
    stand_in = _stand_in(room, [seat for seat in seats if not seat.user.is_pupil])
    return owner_id, stand_in.user_id if stand_in and room.has_stand_in and not there else owner_id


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
