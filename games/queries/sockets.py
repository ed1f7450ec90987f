"""What a worker needs to know about all its sockets, in a fixed number of queries."""

from collections.abc import Collection

from games.models import Room, Seat
from games.queries.many import one_of


def online_flags(seat_ids: Collection[int]) -> dict[int, bool]:
    """Whether each seat shows as online. A seat that has been given up is left out."""
    seats = Seat.objects.present().filter(pk__in=one_of(seat_ids))
    return dict(seats.order_by().values_list("pk", "is_online"))


def room_versions(codes: Collection[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=one_of(codes)).values_list("code", "version"))


def overdue_rooms(codes: Collection[str]) -> list[str]:
    rooms = Room.objects.overdue().filter(code__in=one_of(codes))
    return list(rooms.values_list("code", flat=True))
