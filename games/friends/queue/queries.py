from datetime import timedelta
from enum import StrEnum, auto

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from games.friends.notices.tray import Notice, Urgency
from games.friends.queue.pairing import Seeker, choose_opponent
from games.models import QueueEntry, Statistics
from games.models.statistics import START_RATING

LONG_WAIT = timedelta(seconds=15)


class Stage(StrEnum):
    """How far a search has come. The templates have the words for each."""

    NONE = auto()
    WAITING = auto()
    WAITING_LONG = auto()
    PAIRED = auto()
    ACCEPTED = auto()


def entry_of(user: User | None) -> QueueEntry | None:
    if user is None or user.is_pupil or not settings.PUBLIC_ROOMS:
        return None
    return QueueEntry.objects.current().filter(user=user).select_related("room").first()


def stage_of(entry: QueueEntry | None) -> Stage:
    if entry is None:
        return Stage.NONE
    if entry.room is None:
        is_long = timezone.now() - entry.entered_at >= LONG_WAIT
        return Stage.WAITING_LONG if is_long else Stage.WAITING
    if entry.room.seats.players().filter(user=entry.user_id).exists():
        return Stage.ACCEPTED
    return Stage.NONE if entry.room.game_id else Stage.PAIRED


def search_context(entry: QueueEntry | None) -> dict[str, object]:
    """For the queue's page. `shown` changes whenever the page would."""
    stage = stage_of(entry)
    if entry is None or stage == Stage.NONE:
        return {"entry": None, "stage": stage, "shown": stage}
    shown = f"{stage} {entry.mode} {entry.is_at_front}"
    return {"entry": entry, "stage": stage, "shown": shown, "mode": entry.rules}


def queue_notices(user: User) -> list[Notice]:
    stage = stage_of(entry := entry_of(user))
    if stage == Stage.NONE:
        return []
    urgency = {Stage.PAIRED: Urgency.NOW, Stage.ACCEPTED: Urgency.NEWS}.get(stage, Urgency.STATUS)
    return [Notice("friends/queue/notice.html", {"entry": entry, "stage": stage}, urgency)]


def without_blocks(entries: QuerySet[QueueEntry], user_id: int) -> QuerySet[QueueEntry]:
    """Leaves out whoever has blocked this person, or been blocked by them."""
    return entries.exclude(user__blocks__blocked=user_id).exclude(user__blocked_by__blocker=user_id)


def find_opponent_id(entry: QueueEntry) -> int | None:
    """The user whom this entry would be paired with now."""
    now, ready = timezone.now(), QueueEntry.objects.ready_to_pair().filter(mode=entry.mode)
    rating = Statistics.objects.filter(user=OuterRef("user"), mode=entry.mode).values("mu")
    rows = without_blocks(ready, entry.user_id).values_list(
        "user", Coalesce(Subquery(rating), Value(START_RATING)), "entered_at", "is_at_front"
    )
    seekers = {
        user_id: Seeker(user_id, mu, (now - entered_at).total_seconds(), is_at_front)
        for user_id, mu, entered_at, is_at_front in rows
    }
    seeker = seekers.pop(entry.user_id, None)
    opponent = choose_opponent(seeker, seekers.values()) if seeker else None
    return opponent.id if opponent else None
