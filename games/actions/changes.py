"""The frame around every write to a room: lock, change, raise the version, push."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import rate_limits
from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.models import Message, Move, Room, Seat
from games.push.rooms import Part, push_change
from games.queries.room_state import RoomState
from games.queries.rooms import no_such_room, room_closed


@dataclass
class Change:
    """A locked room, the moment at which it changes, and what its viewers must be sent."""

    room: Room
    now: datetime
    parts: set[Part] = field(default_factory=set)
    move: Move | None = None
    message: Message | None = None

    def redraw(self, *parts: Part) -> None:
        self.parts.update(parts)


@contextmanager
def changing_room(code: str) -> Iterator[Change]:
    """Saves the room if anything visible changed. A refusal rolls everything back."""
    with transaction.atomic():
        room = Room.objects.select_for_update(no_key=True).filter(code=code).first()
        if room is None:
            raise no_such_room()
        if room.closed_at:
            raise room_closed(room)

        change = Change(room, timezone.now())
        yield change

        if change.parts or change.move or change.message:
            room.version += 1
            room.save()
            state = RoomState(room)
            transaction.on_commit(
                lambda: push_change(state, change.parts, change.move, change.message), robust=True
            )


@contextmanager
def hosting(code: str, by: User) -> Iterator[Change]:
    """`changing_room`, for what only the host may do."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        if change.room.host_id != by.pk:
            raise forbidden("not_host", "Only the host can do that.")
        yield change


@contextmanager
def changing_rooms_of(user: User, *, watched_only: bool = False) -> Iterator[list[Change]]:
    """One transaction that locks someone's rooms, in order.

    These are the rooms whose open pages may show them and, unless `watched_only`, any other
    where they have a place or a running game.
    """
    watched = Seat.objects.filter(is_online=True, room__in=user.seats.values("room"))
    wanted = Q(pk__in=watched.values("room"))
    if not watched_only:
        wanted |= Q(pk__in=user.seats.present().values("room"))
        wanted |= Q(pk__in=user.scores.filter(game__ended_at=None).values("game__room"))
    with transaction.atomic(), ExitStack() as stack:
        changes = []
        for code in Room.objects.filter(wanted).order_by("pk").values_list("code", flat=True):
            with suppress(Refused):  # It may have closed since it was listed.
                changes.append(stack.enter_context(changing_room(code)))
        yield changes
