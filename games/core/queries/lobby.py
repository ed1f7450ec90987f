from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, Count, Min, Q, QuerySet, When
from django.utils import timezone

from accounts.models import User
from games.models import Announcement, Room, Seat, Status, Visibility
from games.models.rooms import STANDALONE_KINDS

BETWEEN_GAMES = Q(status__in=(Status.WAITING, Status.FINISHED))
MOST_OWN_ROOMS = 50


class Online(NamedTuple):
    people: int
    only_id: int | None
    """Who it is, when there is just one."""

    def has_company(self, user_id: int | None) -> bool:
        return self.people > 1 or self.only_id not in (None, user_id)


def live_rooms() -> QuerySet[Room]:
    """The rooms that have a player online, with how many."""
    online = Seat.objects.players().people().online()
    return Room.objects.open().filter(seats__in=online).annotate(player_count=Count("seats"))


def public_rooms() -> QuerySet[Room]:
    """Those that can be joined come first."""
    rooms = live_rooms().filter(visibility=Visibility.PUBLIC).select_related("host")
    by_state = Case(When(BETWEEN_GAMES, then=0), default=1)
    return rooms.order_by("is_locked", by_state, "pk") if settings.PUBLIC_ROOMS else rooms.none()


@cache  # Building the query costs more than running it, and every visit home asks.
def _seats_worth_returning_to() -> QuerySet[Seat]:
    order = Case(When(room__status=Status.PLAYING, then=0), When(room__name="", then=2), default=1)
    spent = Q(room__is_solo=True, room__name="") & (
        ~Q(room__status=Status.PLAYING) | Q(room__awaits_player=True)
    )
    spent |= Q(room__is_sealed=True, room__status=Status.FINISHED)
    seats = Seat.objects.present().exclude(spent).select_related("room")
    seats = seats.filter(room__kind__in=STANDALONE_KINDS)  # A feature lists its own.
    shown = ("code", "name", "mode", "status", "is_solo", "is_sealed")
    return seats.only(*(f"room__{field}" for field in shown)).order_by(order, "-last_seen")


def own_rooms(user: User) -> list[Room]:
    """Where someone still has a place: running games first, then rooms with names."""
    rooms = [seat.room for seat in _seats_worth_returning_to().filter(user=user)[:MOST_OWN_ROOMS]]
    # Of the solo games that they have walked away from, only the latest is worth going back to.
    unnamed_solo = [room for room in rooms if room.is_solo and not (room.name or room.is_sealed)]
    return [room for room in rooms if room not in unnamed_solo[1:]]


def online_since() -> datetime:
    """Someone with no seat is online if they have been seen since then."""
    return timezone.now() - 2 * settings.OFFLINE_AFTER


def people_online() -> QuerySet[User]:
    recently = online_since()
    in_rooms = Seat.objects.people().online().order_by()
    # A pupil's account is made by their teacher, before the pupil has been here.
    elsewhere = User.objects.filter(last_seen__gt=recently).exclude(is_pupil=True, last_login=None)
    return User.objects.filter(pk__in=elsewhere.values("pk").union(in_rooms.values("user")))


def who_is_online() -> Online:
    found = people_online().aggregate(people=Count("pk"), first=Min("pk"))
    return Online(found["people"], found["first"] if found["people"] == 1 else None)


def announcement() -> Announcement | None:
    return Announcement.objects.filter(until__gt=timezone.now()).last()
