"""Whom a room has shut out."""

from accounts.models import User
from games.models import Exit, Room
from games.queries.stakes import rated_participations


def is_kept_out(room: Room, user: User) -> bool:
    """By a block, which must not bar the way back into a rated game."""
    is_blocked = user.blocked_by.filter(blocker__in=[room.host_id, room.owner_id]).exists()
    way_back = rated_participations(user).filter(game=room.game_id, exit=Exit.LEFT)
    return is_blocked and not way_back.exists()


def was_removed(room: Room, user: User) -> bool:
    seat = room.seats.filter(user=user).first()
    return bool(seat and (seat.is_kicked or is_kept_out(room, user)))
