from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names.alphabet import alphabetical
from accounts.refusals import missing
from games.core.queries.lobby import online_since
from games.models import Friendship, FriendshipStatus, Seat, Visibility

MOST_REQUESTS_SHOWN = 50


def are_friends(first: User, second: User) -> bool:
    return first.friendships.agreed().filter(other=second).exists()


def find_account(person_id: int) -> User:
    """A page's buttons say whom they mean by id, since a name may have passed to someone else."""
    person = User.objects.registered().filter(pk=person_id).first()
    if person is None:
        raise missing("no_such_player", _("That person is no longer here."))
    return person


def status_of(user: User, other: User) -> str:
    """As `user` sees it. Empty for strangers."""
    line = user.friendships.visible().filter(other=other).first()
    return line.status if line else ""


@dataclass(frozen=True)
class Line:
    person: User
    status: str
    is_online: bool | None
    """None unless they are a friend."""
    room_code: str | None
    """The public room in which an online friend can be joined."""

    @classmethod
    def of(cls, row: Any) -> "Line":
        """From a row of `with_presence`. This is the one place that decides who looks online."""
        person = row.other
        if row.status != FriendshipStatus.FRIEND:
            return cls(person, row.status, None, None)
        is_here = row.is_seated or person.last_seen > online_since()
        is_online = is_here and not (person.hides_online or person.is_banned)
        can_be_joined = is_online and settings.PUBLIC_ROOMS
        return cls(person, row.status, is_online, row.room_code if can_be_joined else None)


def with_presence(lines: QuerySet[Friendship]) -> QuerySet[Friendship]:
    seats = Seat.objects.present().online().filter(user=OuterRef("other"))
    public = seats.filter(
        room__visibility=Visibility.PUBLIC, room__is_locked=False, room__closed_at=None
    ).order_by("-joined_at")
    return (
        lines.select_related("other")
        .annotate(is_seated=Exists(seats), room_code=Subquery(public.values("room__code")[:1]))
        .order_by("other__name_key")
    )


@dataclass(frozen=True)
class FriendList:
    received: list[Line]
    online: list[Line]
    offline: list[Line]
    sent: list[Line]

    def __bool__(self) -> bool:
        return any(vars(self).values())


def friend_list(user: User) -> FriendList:
    lines = [Line.of(row) for row in with_presence(user.friendships.visible())]
    lines.sort(key=lambda line: alphabetical(line.person.username))
    received = [line for line in lines if line.status == FriendshipStatus.RECEIVED]
    return FriendList(
        received=received[:MOST_REQUESTS_SHOWN],
        online=[line for line in lines if line.is_online],
        offline=[line for line in lines if line.is_online is False],
        sent=[line for line in lines if line.status == FriendshipStatus.SENT],
    )
