"""Who may know of a room, and whom it has shut out."""

from accounts.models import User
from games.models import Exit, Room, RoomKind, Seat
from games.queries.clubs import memberships_of
from games.queries.stakes import rated_participations


def may_know_of(room: Room, user: User | None, seat: Seat | None) -> bool:
    """To an outsider, a club's room or a pupil's is like a code that names none."""
    if room.kind == RoomKind.PUPIL:
        return seat is not None
    if room.club_id is None or (seat and seat.is_present):
        return True
    return memberships_of(user).filter(club=room.club_id).exists()


def is_kept_out(room: Room, user: User) -> bool:
    """By a block, which must not bar the way back into a rated game."""
    if room.is_clubs_own:  # Its list of members says who comes in.
        return False
    is_blocked = user.blocked_by.filter(blocker__in=[room.host_id, room.owner_id]).exists()
    way_back = rated_participations(user).filter(game=room.game_id, exit=Exit.LEFT)
    return is_blocked and not way_back.exists()


def was_removed(room: Room, user: User) -> bool:
    seat = room.seats.filter(user=user).first()
    return bool(seat and not room.is_clubs_own and (seat.is_kicked or is_kept_out(room, user)))
