"""Whom a room has shut out."""

from accounts.models import User
from games.models import Room


def is_kept_out(room: Room, user: User) -> bool:
    return user.blocked_by.filter(blocker__in=[room.host_id, room.owner_id]).exists()


def was_removed(room: Room, user: User) -> bool:
    seat = room.seats.filter(user=user).first()
    return bool(seat and (seat.is_kicked or is_kept_out(room, user)))
