"""What a worker needs to know about all its sockets, in a fixed number of queries."""

from collections.abc import Collection

from games.models import Room, Seat


def online_flags(seat_ids: Collection[int]) -> dict[int, bool]:
    """Whether each seat shows as online. A seat that has been given up is left out."""
    return dict(Seat.objects.present().filter(pk__in=seat_ids).values_list("pk", "is_online"))


def room_versions(codes: Collection[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=codes).values_list("code", "version"))


def overdue_rooms(codes: Collection[str]) -> list[str]:
    return list(Room.objects.overdue().filter(code__in=codes).values_list("code", flat=True))
