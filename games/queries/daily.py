from datetime import date, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import forbidden, missing
from games.models import Game, Outcome, Participant, Verdict

ARCHIVE_DAYS = 365


def require_playable_day(day: date) -> None:
    if not 0 <= (timezone.localdate() - day).days <= ARCHIVE_DAYS:
        raise missing("no_such_day", "There is no puzzle for that day.")


def require_no_spoiler(game: Game, viewer: User | None) -> None:
    """Today's puzzle is a secret from anyone who hasn't finished a try at it."""
    if game.puzzle_day != (today := timezone.localdate()):
        return
    if not (viewer and attempts(viewer, today).filter(game__ended_at__isnull=False).exists()):
        raise forbidden("spoiler", "This is today’s puzzle. Play it first, or come back tomorrow.")


def attempts(user: User, day: date) -> QuerySet[Participant]:
    """Oldest first."""
    return user.participations.filter(game__puzzle_day=day).select_related("game").order_by("game")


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


def place_of(attempt: Participant) -> int | None:
    game = attempt.game
    if game.puzzle_day is None or game.ended_at is None:
        return None
    board = leaders(game.puzzle_day)
    ahead = board.filter(time__lt=game.ended_at - game.started_at)  # type: ignore[misc]
    return ahead.count() + 1 if board.filter(pk=attempt.pk).exists() else None


def solved_days(user: User) -> dict[date | None, bool]:
    """Each day whose puzzle someone has solved, and whether at the first try on the day."""
    solved = user.participations.filter(
        game__puzzle_day__isnull=False, game__outcome=Outcome.COMPLETED
    )
    tries = solved.exclude(result__verdict=Verdict.VOID).order_by("-game__unranked_reason")
    return {
        day: not reason
        for day, reason in tries.values_list("game__puzzle_day", "game__unranked_reason")
    }


def streak(solved: dict[date | None, bool]) -> int:
    """Today's puzzle doesn't break it until the day is over."""
    today = timezone.localdate()
    last = today if solved.get(today) else today - timedelta(days=1)
    days = 0
    while solved.get(last - timedelta(days=days)):
        days += 1
    return days
