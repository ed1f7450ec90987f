"""What a worker needs to know about all its sockets, in a fixed number of queries."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.models import Room, Seat


@dataclass(frozen=True)
class Credentials:
    """How a socket signed in. A new password ends a session without deleting its row."""

    user_id: int
    session_key: str
    password_hash: str


def still_valid(credentials: Collection[Credentials]) -> set[Credentials]:
    sessions = Session.objects.filter(
        pk__in={c.session_key for c in credentials}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={c.user_id for c in credentials}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(users.values_list("pk", "password"))
    return {
        c for c in credentials if c.session_key in keys and hashes.get(c.user_id) == c.password_hash
    }


def online_flags(seat_ids: Collection[int]) -> dict[int, bool]:
    """Whether each seat shows as online. A seat that has been given up is left out."""
    return dict(Seat.objects.present().filter(pk__in=seat_ids).values_list("pk", "is_online"))


def room_versions(codes: Collection[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=codes).values_list("code", "version"))


def overdue_rooms(codes: Collection[str]) -> list[str]:
    return list(Room.objects.overdue().filter(code__in=codes).values_list("code", flat=True))
