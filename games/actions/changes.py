"""The frame around every write to a room: lock, change, raise the version, publish."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import rate_limits
from accounts.models import User
from accounts.refusals import Refused
from games.actions.play import claim_sql
from games.actions.rooms.downtime import discount_downtime
from games.actions.rooms.refusals import require_host, room_closed
from games.events import Event, publish, room_topic
from games.models import Move, Room, Seat
from games.queries.rooms import no_such_room


class Change:
    """A locked room, the moment at which it changes, and what has happened to it."""

    def __init__(self, room: Room) -> None:
        self.room, self.now = room, timezone.now()
        self.events: list[Event] = []
        self._stored = _values(room)

    def emit(self, event: Event) -> None:
        """However many events there are, they make one new version."""
        if not self.events:
            self.room.version += 1
        self.events.append(event)

    def save_move(self, move: Move) -> None:
        """Its event comes first. The version is saved with it, so most claims need no more."""
        claim_sql.save_move(move, self.room)
        self._stored["version"] = self.room.version

    def save_room(self) -> None:
        values = _values(self.room)
        self.room.save(
            update_fields=[name for name in values if values[name] != self._stored[name]]
        )


@contextmanager
def changing_room(code: str) -> Iterator[Change]:
    """Saves whatever the block does to the room. A refusal rolls everything back."""
    with transaction.atomic():
        room = claim_sql.lock_room(code)
        if room is None:
            raise no_such_room()
        if room.closed_at:
            raise room_closed(room)
        yield (change := Change(room))
        change.save_room()
        if change.events:
            due_at = room.due_at.timestamp() if room.due_at else None
            publish(room_topic(code), *change.events, version=room.version, due_at=due_at)


def _values(room: Room) -> dict[str, object]:
    return {each.name: each.value_from_object(room) for each in Room._meta.concrete_fields}


@contextmanager
def hosting(code: str, by: User) -> Iterator[Change]:
    """`changing_room`, for what only the host may do."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    discount_downtime()
    with changing_room(code) as change:
        require_host(change.room, by)
        yield change


def changing_rooms_of(
    user: User, *, watched_only: bool = False
) -> AbstractContextManager[list[Change]]:
    """The rooms whose open pages may show someone.

    Unless `watched_only`, also any other where they have a place or a running game.
    """
    watched = Seat.objects.filter(is_online=True, room__in=user.seats.values("room"))
    wanted = Q(pk__in=watched.values("room"))
    if not watched_only:
        wanted |= Q(pk__in=user.seats.present().values("room"))
        wanted |= Q(pk__in=user.participations.filter(game__ended_at=None).values("game__room"))
    return changing_rooms(wanted)


@contextmanager
def changing_rooms(wanted: Q) -> Iterator[list[Change]]:
    """One transaction that locks those of these rooms that are open, in order."""
    with transaction.atomic(), ExitStack() as stack:
        changes = []
        for code in Room.objects.filter(wanted).order_by("pk").values_list("code", flat=True):
            with suppress(Refused):  # It may have closed since it was listed.
                changes.append(stack.enter_context(changing_room(code)))
        yield changes
