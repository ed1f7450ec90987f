"""What differs from one kind of room to another.

`RoomPolicy` is an ordinary room. A feature with rooms of its own overrides what differs, and
games.site.wiring names its class. Who may know that a room exists is not for a policy to say: that
is a matter of privacy, which games.core.queries.privacy decides for every kind.
"""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Protocol

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import forbidden
from games.models import Role, Room, RoomKind, Seat

if TYPE_CHECKING:
    from games.core.actions.changes import Change


class Panel(Protocol):
    """Plain values that everyone in a room sees between its games."""

    @property
    def template(self) -> str:
        """It has the partials `room`, `screen-status` and `screen-outcome`."""

    @property
    def has_outcome(self) -> bool:
        """Whether the big screen shows it in place of the last game's results."""


class RoomPolicy:
    has_member_list = False
    """Whether a list of members says who comes in, so that no kick or block keeps anyone out."""
    is_scheduled = False
    """Whether its games start and end by the clock, and keep places for players who are away."""
    has_lobby_chat_rule = False
    """Whether its people are strangers, so that a new guest may not chat yet."""
    casual_reason = ""
    """Why none of its games is rated, if that is so."""
    head_template = ""
    """Adds to the head of the room's page."""

    def __init__(self, room: Room) -> None:
        self.room = room

    # Who may do what. Each of these raises `Refused`.

    def require_admission(self, user: User | None, seat: Seat | None, *, watch: bool) -> None:
        """Someone has passed the core's checks, and is about to come in or to start playing."""

    def require_host(self, user: User) -> None:
        if self.room.host_id != user.pk:
            raise forbidden("not_host", _("Only the host can do that."))

    def require_eligible_owner(self, user: User) -> None:
        """The owner is about to hand the room to this person."""

    # Who hosts.

    def owner_and_host(self, seats: list[Seat]) -> tuple[int | None, int | None]:
        """Their ids. `seats` are those of the people who are present, in order of arrival."""
        stand_in = find_stand_in(self.room, seats)
        owner = _find_owner(self.room, seats, heir=stand_in)
        is_replaced = self.room.has_stand_in and owner and is_too_absent_to_host(owner)
        host = stand_in if is_replaced and stand_in else owner
        return owner.user_id if owner else None, host.user_id if host else None

    # What happens by itself.

    def after_joining(self, seat: Seat) -> None:
        """Someone has just taken this seat. A refusal undoes that."""

    def due_at(self, seats: list[Seat]) -> datetime | None:
        """When `do_what_is_due` next has something to do."""
        return None

    def do_what_is_due(self, change: "Change", seats: list[Seat]) -> None:
        """It may be called early, and more than once."""

    def after_game(self, change: "Change") -> None:
        """The room's game has just ended, and its results are stored."""

    @classmethod
    def after_outage(cls, now: datetime) -> None:
        """For all rooms of this kind. No room is locked, so this must never wait for a row."""

    def may_close_when_idle(self, since: datetime) -> bool:
        return True

    # What it shows, and where its links lead.

    def panel(self) -> Panel | None:
        return None

    def entrance(self) -> str:
        """The path of the page at which people join, if that isn't the room's own."""
        return ""

    def way_in(self, viewer: User | None) -> tuple[str, str]:
        """For the big screen: the path for its QR code, and the code to type on the home page."""
        return self.room.get_absolute_url(), str(self.room)


ROOM_POLICIES: dict[str, type[RoomPolicy]] = {
    RoomKind.ORDINARY: RoomPolicy,
    RoomKind.PUPIL: RoomPolicy,
}


def policy_of(room: Room) -> RoomPolicy:
    """There is no default. Taken for an ordinary room, another kind might let anyone in."""
    return ROOM_POLICIES[room.kind](room)


def find_stand_in(room: Room, seats: list[Seat]) -> Seat | None:
    """The host, unless they are away and someone else is online."""
    host = next((seat for seat in seats if seat.user_id == room.host_id), None)
    if host and not is_too_absent_to_host(host):
        return host
    return next((seat for seat in _candidates(seats) if seat.is_online), host)


def _find_owner(room: Room, seats: list[Seat], heir: Seat | None) -> Seat | None:
    owner = next((seat for seat in seats if seat.user_id == room.owner_id), None)
    if owner is None:
        return heir or next(iter(_candidates(seats)), None)
    has_lost_it = room.is_public and _is_away(owner, settings.ABANDONED_AFTER)
    return heir if has_lost_it and heir and heir.is_online else owner


def is_too_absent_to_host(seat: Seat) -> bool:
    return _is_away(seat, settings.HOST_REPLACED_AFTER)


def _is_away(seat: Seat, length: timedelta) -> bool:
    return not seat.is_online and seat.is_away_for(length)


def _candidates(seats: list[Seat]) -> list[Seat]:
    """Someone who waits to play can host, so as to end a deserted game."""
    return [seat for role in (Role.PLAYER, Role.NEXT) for seat in seats if seat.role == role]
