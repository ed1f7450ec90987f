"""What the home page says of someone's own play, and of the day's."""

from dataclasses import dataclass

from accounts.models import User
from games.engine import Mode
from games.models import LeaderboardKind, Outcome, Period, Standing, Statistics
from games.queries.daily import Streak, current_streak
from games.queries.leaderboards import Leaderboard

BEST_TIMES = 5


@dataclass(frozen=True)
class Progress:
    streak: Streak
    statistics: Statistics | None


def progress_of(user: User, mode: Mode) -> Progress | None:
    """None for a newcomer, who hasn't played a game to its end."""
    if not user.participations.filter(game__outcome=Outcome.COMPLETED).exists():
        return None
    statistics = user.statistics.filter(mode=mode.key).select_related("best_game")
    return Progress(
        current_streak(user), statistics.only("user", "best_ms", "best_game__slug").first()
    )


def best_times_today(mode: Mode) -> list[Standing]:
    return list(Leaderboard(mode, LeaderboardKind.TIME, Period.DAY).lines()[:BEST_TIMES])
