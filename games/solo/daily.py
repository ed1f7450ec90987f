"""The daily puzzle. Each date has one, which a player gets when that date begins for them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import BigIntegerField, F, Max, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.template.defaultfilters import date as date_filter
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.refusals import missing
from accounts.time_zones import end_of_day
from games.core.rendering.clock import clock
from games.models import Game, Outcome, Participant, Result, UnrankedReason, Verdict

ARCHIVE_DAYS = 365
WEEK = 7
DAY = timedelta(days=1)
SQUARES = ((10_000, "🟩"), (30_000, "🟨"), (60_000, "🟧"))


class Streak(NamedTuple):
    days: int
    week: list[bool]
    """Whether each of the last seven days counts, ending with today."""
    is_today_solved: bool


@dataclass(frozen=True)
class DailyHistory:
    today: date
    solved: dict[date | None, bool] = field(default_factory=dict)
    """Each date whose puzzle someone has solved, and whether at the first try."""
    skipped: set[date] = field(default_factory=set)
    """The dates that they lost to travel."""

    @property
    def last_missed(self) -> date:
        """Today's puzzle isn't missed until the day is over."""
        day = self.today - DAY
        while self.solved.get(day) or day in self.skipped:
            day -= DAY
        return day

    @property
    def streak(self) -> int:
        missed = self.last_missed
        return sum(is_first for day, is_first in self.solved.items() if day and day > missed)

    @property
    def longest_streak(self) -> int:
        counted = {day for day, is_first in self.solved.items() if day and is_first}
        lengths: dict[date, int] = {}
        for day in sorted(counted | self.skipped):
            lengths[day] = lengths.get(day - DAY, 0) + (day in counted)
        return max(lengths.values(), default=0)


def daily_date(user: User) -> date:
    """Their own date. Travelling west never takes it back before a puzzle that they have begun."""
    today = user.today
    latest = _tries_of(user, since=today).aggregate(day=Max("game__puzzle_day"))["day"]
    return max(today, latest or today)


def deadline_for(user: User, day: date) -> datetime | None:
    """When a try that begins now must be solved by. Practice on a past date has no deadline."""
    return end_of_day(day, user.zone) if day == daily_date(user) else None


def require_playable_day(day: date, today: date) -> None:
    if not 0 <= (today - day).days <= ARCHIVE_DAYS:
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


def leaders(day: date) -> QuerySet[Participant]:
    """First attempts, begun while registered and solved on the player's own date, fastest first."""
    return (
        Participant.objects.filter(
            game__puzzle_day=day, game__outcome=Outcome.COMPLETED, game__unranked_reason=""
        )
        .filter(is_entrant=True, result__verdict=Verdict.FAIR, user__is_active=True)
        .filter(game__ended_at__lt=F("game__puzzle_deadline"))
        .select_related("game", "user")
        .alias(time=F("game__ended_at") - F("game__started_at"))
        .order_by("time", "pk")
    )


def leaders_among(circle: tuple[int, ...], day: date) -> QuerySet[Participant]:
    """Only those with these ids. Empty stands for everyone."""
    return leaders(day).filter(user__in=circle) if circle else leaders(day)


def place_of(attempt: Participant, day: date) -> int | None:
    board = leaders(day)
    if attempt.game.ended_at is None or not board.filter(pk=attempt.pk).exists():
        return None
    time = attempt.game.ended_at - attempt.game.started_at
    return board.filter(Q(time__lt=time) | Q(time=time, pk__lte=attempt.pk)).count()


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


def history_of(user: User, since: date | None = None) -> DailyHistory:
    """With `since`, it may leave out the dates before that one."""
    tries = _tries_of(user, since).order_by("game")
    solved: dict[date | None, bool] = {}
    tried = set()
    for day, is_entrant, reason, outcome, verdict in tries.values_list(
        "game__puzzle_day",
        "is_entrant",
        "game__unranked_reason",
        "game__outcome",
        "result__verdict",
    ):
        # What was a guest's first try may come after the account's, once they have logged in.
        is_first = not reason and (is_entrant or day not in tried)
        tried.add(day)
        if outcome == Outcome.COMPLETED and verdict != Verdict.VOID:
            solved[day] = is_first or solved.get(day, False)
    today = max([user.today, *filter(None, tried)])  # As in `daily_date`, without its query.
    return DailyHistory(today, solved, set(user.skipped_days.values_list("day", flat=True)))


def current_streak(user: User) -> Streak:
    """It reads the last week's games, and further back only if the streak does."""
    today, span = user.today, timedelta(days=WEEK)
    while (history := history_of(user, today - span)).last_missed < today - span:
        span *= 8
    today = history.today
    week = [history.solved.get(today - DAY * back, False) for back in reversed(range(WEEK))]
    return Streak(history.streak, week, today in history.solved)


def _tries_of(user: User, since: date | None) -> QuerySet[Participant]:
    """Games are numbered as they begin, so `since` can skip the older part of a long history."""
    tries = user.participations.filter(game__puzzle_day__isnull=False)
    if since is None:
        return tries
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
