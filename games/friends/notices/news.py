"""Two notices about other features: a challenge has been beaten, and a tournament is starting."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.core.actions.locks import delete_in_batches
from games.friends.notices.tray import MOST_NOTICES, Notice, Urgency, tray_changed
from games.models import (
    BeatenChallenge,
    Challenge,
    Game,
    Outcome,
    Reminder,
    Seat,
    Tournament,
    TournamentStatus,
)
from games.models.tournaments import UNFINISHED, Audience
from games.solo.queries import timed_tries

TEMPLATE = "friends/news.html"
BEATEN_CHALLENGE_KEPT_FOR = timedelta(days=7)
# Before a tournament's start, and after it.
REMINDED_FOR = timedelta(minutes=5)


def news_notices(user: User) -> list[Notice]:
    reminders = Reminder.objects.filter(seat__user=user, is_dismissed=False)[:MOST_NOTICES]
    latest = _beaten_challenges(user).order_by("-created_at")[:MOST_NOTICES]
    return [
        *(Notice(f"{TEMPLATE}#reminder", {"reminder": each}, Urgency.SOON) for each in reminders),
        *(Notice(f"{TEMPLATE}#beaten", {"beaten": each}) for each in latest if _stands(each, user)),
    ]


def _stands(beaten: BeatenChallenge, owner: User) -> bool:
    """The try may since have been voided, or its player blocked."""
    tries = timed_tries().filter(pk=beaten.first_try_id)
    return tries.exclude(user__in=owner.blocks.values("blocked")).exists()


def note_beaten_challenge(game: Game) -> None:
    """For a game that has just ended. Only a try that takes a place in the table counts."""
    if game.challenge is None or game.outcome != Outcome.COMPLETED:
        return
    to_beat = game.challenge.result
    first_try = timed_tries().filter(participant__game=game).first()
    score = first_try.participant.solo_score if first_try and first_try.participant else None
    old = to_beat.participant.solo_score
    is_better = score and old and score.order < old.order
    if first_try and is_better and not to_beat.user.blocks.filter(blocked=first_try.user).exists():
        latest = {"first_try": first_try, "created_at": timezone.now()}
        BeatenChallenge.objects.update_or_create(challenge=game.challenge, defaults=latest)
        tray_changed(to_beat.user.pk)


@transaction.atomic
def dismiss_beaten_challenge(*, pk: int, by: User) -> Challenge | None:
    """Returns the challenge, if it is theirs."""
    if _beaten_challenges(by).filter(pk=pk).delete()[0]:
        tray_changed(by.pk)
    return Challenge.objects.filter(pk=pk, result__participant__user=by).first()


def _beaten_challenges(user: User) -> QuerySet[BeatenChallenge]:
    return BeatenChallenge.objects.filter(challenge__result__participant__user=user)


def update_reminders() -> None:
    """Workers call this every second, so it follows any change of time, of entrants or of mind."""
    now = timezone.now()
    starting = Tournament.objects.filter(
        visibility__in=Audience.values,  # The index begins with it.
        status__in=UNFINISHED,
        starts_at__range=(now - REMINDED_FOR, now + REMINDED_FOR),
    )
    absent = Seat.objects.players().filter(
        Q(is_online=False) | Q(last_seen__lte=now - settings.OFFLINE_AFTER),
        room__tournament__in=starting,
        user__is_pupil=False,
    )
    wanted = {
        (seat_id, user_id, status == TournamentStatus.RUNNING)
        for seat_id, user_id, status in absent.values_list("pk", "user", "room__tournament__status")
    }
    shown = set(Reminder.objects.values_list("seat", "seat__user", "has_started"))
    if wanted == shown:
        return
    with transaction.atomic():
        Reminder.objects.filter(pk__in=[seat_id for seat_id, *_ in shown - wanted]).delete()
        new = (
            Reminder(seat_id=pk, has_started=started) for pk, _, started in sorted(wanted - shown)
        )
        Reminder.objects.bulk_create(new, ignore_conflicts=True)  # Another worker may be first.
        tray_changed(*(user_id for _, user_id, _ in wanted ^ shown))


@transaction.atomic
def dismiss_reminder(*, pk: int, by: User) -> None:
    if Reminder.objects.filter(pk=pk, seat__user=by).update(is_dismissed=True):
        tray_changed(by.pk)


def tidy_news() -> None:
    long_ago = timezone.now() - BEATEN_CHALLENGE_KEPT_FOR
    delete_in_batches(BeatenChallenge.objects.filter(created_at__lt=long_ago))
