"""The daily puzzle. Each date has one, which a player gets when that date begins for them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import BigIntegerField, Max, Min, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.template.defaultfilters import date as date_filter
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.refusals import missing
from accounts.requests.sessions import signed_in, viewer_zone
from accounts.time_zones import day_in, end_of_day
from games.core.rendering.clock import clock
from games.models import (
    DailyMark,
    DailyPuzzle,
    DailyResult,
    DailyStreak,
    Game,
    Participant,
    Result,
    UnrankedReason,
    Verdict,
)

ARCHIVE_DAYS = 365
WEEK = 7
DAY = timedelta(days=1)
SQUARES = ((10_000, "🟩"), (30_000, "🟨"), (60_000, "🟧"))


class Streak(NamedTuple):
    days: int
    week: list[bool]
    """Whether each of the last seven days counts, ending with today."""
    is_today_solved: bool


class Streaks(NamedTuple):
    today: date
    """The player's own date."""
    current: int = 0
    longest: int = 0
    solved: int = 0
    """How many puzzles, on the day or later."""


def daily_date(user: User) -> date:
    """Their own date. Travelling west never takes it back before a puzzle that they have begun."""
    today = user.today
    latest = _tries_of(user, since=today).aggregate(day=Max("game__puzzle_day"))["day"]
    return max(today, latest or today)


def own_date(request: HttpRequest) -> date:
    """The date of the viewer's puzzle."""
    user = signed_in(request)
    return daily_date(user) if user else day_in(viewer_zone(request))


def deadline_for(user: User, day: date) -> datetime | None:
    """When a try that begins now must be solved by. Practice on a past date has no deadline."""
    return end_of_day(day, user.zone) if day == daily_date(user) else None


def first_playable_day(today: date) -> date:
    """A new site offers a year of puzzles too, which are drawn when someone asks for them."""
    oldest: date = DailyPuzzle.objects.aggregate(day=Min("day", default=today))["day"]
    return min(oldest, today - ARCHIVE_DAYS * DAY)


def require_playable_day(day: date, today: date) -> None:
    if day != today and not first_playable_day(today) <= day < today:
        raise missing("no_such_day", _("There is no puzzle for that day."))


def attempts(user: User, day: date) -> QuerySet[Participant]:
    """Oldest first."""
    return user.participations.filter(game__puzzle_day=day).select_related("game").order_by("game")


def can_be_ranked(attempt: Participant) -> bool:
    """Whether this running try would be one of the `leaders`, if it were solved now."""
    deadline = attempt.game.puzzle_deadline
    is_in_time = deadline is not None and timezone.now() < deadline
    return attempt.is_entrant and is_in_time and not attempt.game.unranked_reason


def solved_first(tries: Iterable[Participant]) -> Participant | None:
    """A guest who logs in brings a first try too, but only the account's own can be ranked."""
    solved = (each for each in tries if each.game.is_completed and not each.game.unranked_reason)
    return max(solved, key=lambda each: each.is_entrant, default=None)


def leaders(day: date, circle: tuple[int, ...] = ()) -> QuerySet[DailyResult]:
    """First tries, begun while registered and solved on the player's own date, fastest first.

    `circle` narrows it to the users with those ids.
    """
    ranked = DailyResult.objects.filter(day=day, ms__isnull=False, is_ranked=True)
    among = ranked.filter(user__in=circle) if circle else ranked
    return among.select_related("user", "attempt__game").order_by("ms", "attempt")


def place_of(attempt: Participant, day: date) -> int | None:
    board = leaders(day)
    ms = board.filter(user=attempt.user_id, attempt=attempt).values_list("ms", flat=True).first()
    if ms is None:
        return None
    return board.filter(Q(ms__lt=ms) | Q(attempt__lte=attempt.pk), ms__lte=ms).count()


def why_unranked(attempt: Participant) -> StrOrPromise:
    """What keeps a finished try out of `leaders`, if anything does."""
    game, verdict = attempt.game, attempt.result.verdict
    deadline = game.puzzle_deadline
    is_late = deadline and game.ended_at and game.ended_at >= deadline
    reasons = (
        (_("Unranked: played by a program."), game.unranked_reason == UnrankedReason.PROGRAM),
        (_("Unranked: an earlier day’s puzzle."), deadline is None),
        (_("Unranked: not the first try."), bool(game.unranked_reason)),
        (_("Ranked only in your class."), game.is_in_class and game.is_completed),
        (_("Unranked: started as a guest."), not (attempt.is_entrant or game.is_in_class)),
        (_("Unranked: not solved."), not game.is_completed),
        (_("Unranked: solved after midnight."), is_late),
        (_("Unranked: held for a moderator to review."), verdict == Verdict.HELD),
        (_("Unranked: voided by a moderator."), verdict == Verdict.VOID),
    )
    return next((reason for reason, applies in reasons if applies), "")


def has_solved_any(user: User) -> bool:
    return DailyStreak.objects.filter(user=user, solved__gt=0).exists()


def streaks_of(user: User) -> Streaks:
    today = daily_date(user)
    row = DailyStreak.objects.filter(user=user).first() or DailyStreak()
    return Streaks(today, row.days_on(today), row.longest, row.solved)


def current_streak(user: User) -> Streak:
    streaks = streaks_of(user)
    week = [streaks.today - DAY * back for back in reversed(range(WEEK))]
    marks = dict(user.daily_results.filter(day__gte=week[0]).values_list("day", "mark"))
    return Streak(
        streaks.current,
        week=[marks.get(day) == DailyMark.ON_THE_DAY for day in week],
        is_today_solved=marks.get(streaks.today) in (DailyMark.ON_THE_DAY, DailyMark.LATER),
    )


def _tries_of(user: User, since: date) -> QuerySet[Participant]:
    """Games are numbered as they begin, so `since` can skip the older part of a long history."""
    tries = user.participations.filter(game__puzzle_day__isnull=False)
    before_it_began_anywhere = end_of_day(since - 2 * DAY, UTC)
    older = user.participations.filter(game__started_at__lt=before_it_began_anywhere)
    last = Subquery(older.order_by("-game").values("game")[:1])
    return tries.filter(game__gt=Coalesce(last, 0, output_field=BigIntegerField()))


def share_text(result: Result, why_unranked: StrOrPromise) -> StrOrPromise:
    """Times alone, so that it spoils nothing. `share_path` goes after it."""
    squares = "".join(next((s for most, s in SQUARES if ms < most), "🟥") for ms in result.find_ms)
    return _lazy_lines(result.game, squares, why_unranked)


def _lines(game: Game, squares: str, why_unranked: StrOrPromise) -> str:
    title = f"{settings.SITE_NAME}, {date_filter(game.puzzle_day)}"
    return "\n".join(
        filter(None, (title, f"{squares} {clock(game.duration_ms)}", str(why_unranked)))
    )


# A room's view is rendered in every language, and the date and the decimal mark follow it too.
_lazy_lines = lazy(_lines, str)


def share_path(game: Game) -> str:
    """While it is the player's own date, the link leads each reader to their own puzzle."""
    is_today = game.puzzle_deadline and timezone.now() < game.puzzle_deadline
    return reverse("daily", query=None if is_today else {"day": str(game.puzzle_day)})
