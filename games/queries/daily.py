from datetime import date, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import missing
from games.models import Outcome, Score, Verdict

ARCHIVE_DAYS = 365


def require_playable_day(day: date) -> None:
    if not 0 <= (timezone.localdate() - day).days <= ARCHIVE_DAYS:
        raise missing("no_such_day", "There is no puzzle for that day.")


def attempts(user: User, day: date) -> QuerySet[Score]:
    """Oldest first."""
    return user.scores.filter(game__puzzle_day=day).select_related("game").order_by("game")


def leaders(day: date) -> QuerySet[Score]:
    """First attempts, begun while registered and solved on the day, fastest first."""
    return (
        Score.objects.filter(game__puzzle_day=day, game__outcome=Outcome.COMPLETED, game__help="")
        .filter(is_entrant=True, verdict=Verdict.FAIR, user__is_active=True)
        # At midnight, everyone's answers can be reviewed.
        .filter(game__ended_at__date=day)
        .select_related("game", "user")
        .alias(time=F("game__ended_at") - F("game__started_at"))
        .order_by("time", "pk")
    )


def place_of(score: Score) -> int | None:
    game = score.game
    if game.puzzle_day is None or game.ended_at is None:
        return None
    board = leaders(game.puzzle_day)
    ahead = board.filter(time__lt=game.ended_at - game.started_at)  # type: ignore[misc]
    return ahead.count() + 1 if board.filter(pk=score.pk).exists() else None


def solved_days(user: User) -> dict[date | None, bool]:
    """Each day whose puzzle someone has solved, and whether at the first try on the day."""
    solved = user.scores.filter(game__puzzle_day__isnull=False, game__outcome=Outcome.COMPLETED)
    tries = solved.exclude(verdict=Verdict.VOID).order_by("-game__help")
    return {day: not aid for day, aid in tries.values_list("game__puzzle_day", "game__help")}


def streak(solved: dict[date | None, bool]) -> int:
    """Today's puzzle doesn't break it until the day is over."""
    today = timezone.localdate()
    last = today if solved.get(today) else today - timedelta(days=1)
    days = 0
    while solved.get(last - timedelta(days=days)):
        days += 1
    return days
