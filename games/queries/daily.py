from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.refusals import forbidden, missing
from games.models import Game, Outcome, Participant, UnrankedReason, Verdict

ARCHIVE_DAYS = 365
WEEK = 7


class Streak(NamedTuple):
    days: int
    week: list[bool]
    """Whether each of the last seven days counts, ending with today."""
    is_today_solved: bool


def require_playable_day(day: date) -> None:
    if not 0 <= (timezone.localdate() - day).days <= ARCHIVE_DAYS:
        raise missing("no_such_day", _("There is no puzzle for that day."))


def require_no_spoiler(game: Game, viewer: User | None) -> None:
    """Today's puzzle is a secret from anyone who hasn't finished a try at it."""
    if game.puzzle_day != (today := timezone.localdate()):
        return
    if not (viewer and attempts(viewer, today).filter(game__ended_at__isnull=False).exists()):
        raise forbidden(
            "spoiler", _("This is today’s puzzle. Play it first, or come back tomorrow.")
        )


def attempts(user: User, day: date) -> QuerySet[Participant]:
    """Oldest first."""
    return user.participations.filter(game__puzzle_day=day).select_related("game").order_by("game")


def solved_first(tries: Iterable[Participant]) -> Participant | None:
    """A guest who logs in brings a first try too, but only the account's own can be ranked."""
    solved = (each for each in tries if each.game.is_completed and not each.game.unranked_reason)
    return max(solved, key=lambda each: each.is_entrant, default=None)


def leaders(day: date) -> QuerySet[Participant]:
    """First attempts, begun while registered and solved on the day, fastest first."""
    return (
        Participant.objects.filter(
            game__puzzle_day=day, game__outcome=Outcome.COMPLETED, game__unranked_reason=""
        )
        .filter(is_entrant=True, result__verdict=Verdict.FAIR, user__is_active=True)
        # At midnight, everyone's answers can be reviewed.
        .filter(game__ended_at__date=day)
        .select_related("game", "user")
        .alias(time=F("game__ended_at") - F("game__started_at"))
        .order_by("time", "pk")
    )


def place_of(attempt: Participant, day: date) -> int | None:
    board = leaders(day)
    if attempt.game.ended_at is None or not board.filter(pk=attempt.pk).exists():
        return None
    time = attempt.game.ended_at - attempt.game.started_at
    return board.filter(Q(time__lt=time) | Q(time=time, pk__lte=attempt.pk)).count()


def why_unranked(attempt: Participant) -> StrOrPromise:
    """What keeps a finished try out of `leaders`, if anything does."""
    game, verdict = attempt.game, attempt.result.verdict
    begun_on, ended_on = timezone.localdate(game.started_at), timezone.localdate(game.ended_at)
    reasons = (
        (_("Unranked: played by a program."), game.unranked_reason == UnrankedReason.PROGRAM),
        (_("Unranked: practice on a past day."), begun_on != game.puzzle_day),
        (_("Unranked: not the first try."), bool(game.unranked_reason)),
        (_("Ranked only in your class."), game.is_in_class and game.is_completed),
        (_("Unranked: begun as a guest."), not (attempt.is_entrant or game.is_in_class)),
        (_("Unranked: not solved."), not game.is_completed),
        (_("Unranked: solved after midnight UTC."), ended_on != game.puzzle_day),
        (_("Unranked: held for a moderator to review."), verdict == Verdict.HELD),
        (_("Unranked: voided by a moderator."), verdict == Verdict.VOID),
    )
    return next((reason for reason, applies in reasons if applies), "")


def solved_days(user: User, since: date | None = None) -> dict[date | None, bool]:
    """Each day whose puzzle someone has solved, and whether at the first try."""
    tries = user.participations.filter(game__puzzle_day__isnull=False).order_by("game")
    if since:
        # Games are numbered as they begin, so this skips the older part of someone's history.
        on_the_day = Game.objects.filter(puzzle_day__gte=since, unranked_reason="")
        first = on_the_day.order_by("puzzle_day", "pk").values("pk")[:1]
        tries = tries.filter(game__gte=Subquery(first))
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
    return solved


def streak(solved: dict[date | None, bool]) -> int:
    """Today's puzzle doesn't break it until the day is over."""
    today = timezone.localdate()
    last = today if solved.get(today) else today - timedelta(days=1)
    days = 0
    while solved.get(last - timedelta(days=days)):
        days += 1
    return days


def current_streak(user: User) -> Streak:
    """It reads the last week's games, and further back only if the streak does."""
    today, span = timezone.localdate(), WEEK
    while (days := streak(solved := solved_days(user, today - timedelta(days=span)))) >= span:
        span *= 8
    week = [solved.get(today - timedelta(days=back), False) for back in reversed(range(WEEK))]
    return Streak(days, week, today in solved)
