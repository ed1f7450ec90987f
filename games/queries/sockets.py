"""What a worker needs to know about all its sockets, in a fixed number of queries."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from games.models import Room, Seat

# After a long stop, the backlog must not keep claims waiting.
MOST_DUE_A_SWEEP = 100


def online_flags(seat_ids: Collection[int]) -> dict[int, bool]:
    """Whether each seat shows as online. A seat that has been given up is left out."""
    seats = Seat.objects.present().filter(pk__in=seat_ids)
    return dict(seats.order_by().values_list("pk", "is_online"))


def room_versions(codes: Collection[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=codes).values_list("code", "version"))


def last_seen(seat_ids: Collection[int]) -> dict[int, datetime]:
    return dict(Seat.objects.filter(pk__in=seat_ids).order_by().values_list("pk", "last_seen"))


def due_rooms() -> list[str]:
    due = Room.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.values_list("code", flat=True)[:MOST_DUE_A_SWEEP])
