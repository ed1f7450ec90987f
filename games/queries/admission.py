"""Whom a room has shut out."""

from accounts.models import User
from games.models import Exit, Room


def is_kept_out(room: Room, user: User) -> bool:
    """By a block, which must not bar the way back into a rated game."""
    is_blocked = user.blocked_by.filter(blocker__in=[room.host_id, room.owner_id]).exists()
    rated = user.participations.filter(game__ended_at=None, game__casual_reason="", is_entrant=True)
    return is_blocked and not rated.filter(game=room.game_id, exit=Exit.LEFT).exists()


def was_removed(room: Room, user: User) -> bool:
    seat = room.seats.filter(user=user).first()
    return bool(seat and (seat.is_kicked or is_kept_out(room, user)))
