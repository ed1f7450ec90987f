"""What sets one socket's viewer apart from the others who get the same pushes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Block, User
from accounts.sanctions import ban_on, mute_on

SANCTION_FIELDS = ("banned_until", "ban_reason", "muted_until", "mute_reason")


@dataclass(frozen=True)
class Credentials:
    """How a socket signed in. A new password ends a session without deleting its row."""

    user_id: int
    session_key: str
    password_hash: str


@dataclass(frozen=True)
class Viewer:
    user_id: int | None = None
    blocked: frozenset[int] = frozenset()
    ban: str = ""
    mute: str = ""

    @classmethod
    def of(cls, user: User | None, blocked: Collection[int] | None = None) -> "Viewer":
        if user is None:
            return cls()
        if blocked is None:
            blocked = list(user.blocks.values_list("blocked", flat=True))
        return cls(user.pk, frozenset(blocked), str(ban_on(user) or ""), str(mute_on(user) or ""))


def signed_in_viewers(credentials: Collection[Credentials]) -> dict[Credentials, Viewer]:
    """Three queries for any number of sockets. Credentials that have lapsed are left out."""
    sessions = Session.objects.filter(
        pk__in={c.session_key for c in credentials}, expire_date__gt=timezone.now()
    )
    keys = set(sessions.values_list("pk", flat=True))
    user_ids = {c.user_id for c in credentials}
    active = User.objects.filter(pk__in=user_ids, is_active=True)
    users = {user.pk: user for user in active.only("password", *SANCTION_FIELDS)}
    blocked = defaultdict(list)
    for blocker, other in Block.objects.filter(blocker__in=user_ids).values_list(
        "blocker", "blocked"
    ):
        blocked[blocker].append(other)
    return {
        c: Viewer.of(user, blocked[c.user_id])
        for c in credentials
        if c.session_key in keys
        and (user := users.get(c.user_id))
        and user.password == c.password_hash
    }
