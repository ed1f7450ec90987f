"""How a player's solo times in one mode have changed, and how they compare with other people's."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import chain
from statistics import median
from typing import NamedTuple

from django.db.models import Count, Q, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import day_in
from games.models import LeaderboardKind, Period, Statistics
from games.models.solo import AVERAGE_SIZES, SoloTime
from games.records.queries import Leaderboard

# With fewer, one of them would move the percentage by more than five points.
MIN_OTHER_PLAYERS = 20


class ChartPeriod(TextChoices):
    LATEST = "latest", _("Last 100 games")
    WEEK = "week", _("Last 7 days")
    MONTH = "month", _("Last 30 days")
    YEAR = "year", _("Last 12 months")
    ALL = "all", _("All time")


PERIOD_DAYS = {ChartPeriod.WEEK: 7, ChartPeriod.MONTH: 30, ChartPeriod.YEAR: 365}


class Average(NamedTuple):
    size: int
    current_ms: int | None
    best_ms: int | None
    games_to_go: int


class Months(NamedTuple):
    """The median of each one's finished games."""

    this_ms: int | None
    last_ms: int | None

    @property
    def tenths_gained(self) -> int | None:
        """As the two clocks show them."""
        if self.this_ms is None or self.last_ms is None:
            return None
        return self.last_ms // 100 - self.this_ms // 100


def times_in(row: Statistics, period: ChartPeriod) -> list[SoloTime]:
    """Oldest first."""
    if period == ChartPeriod.LATEST:
        return row.solo_times
    if period == ChartPeriod.ALL:
        return _times_since(row, datetime.fromtimestamp(0, UTC))
    return _times_since(row, timezone.now() - timedelta(days=PERIOD_DAYS[period]))


def averages_of(row: Statistics) -> list[Average]:
    return [
        Average(size, row.average_ms(size), row.best_average_ms(size), size - len(row.times))
        for size in AVERAGE_SIZES
    ]


def compare_months(row: Statistics, zone: tzinfo) -> Months:
    first_day = day_in(zone).replace(day=1)
    first_day_before = (first_day - timedelta(days=1)).replace(day=1)
    times = _times_since(row, datetime.combine(first_day_before, time(), zone))
    turn = datetime.combine(first_day, time(), zone).timestamp()
    return Months(
        _median([each.ms for each in times if each.ms is not None and each.ended >= turn]),
        _median([each.ms for each in times if each.ms is not None and each.ended < turn]),
    )


def faster_than_percent(row: Statistics) -> int | None:
    """The share of the others on the all-time leaderboard whose best is slower, rounded down."""
    if row.best_ms is None:
        return None
    lines = Leaderboard(row.rules, LeaderboardKind.TIME, Period.ALL).lines()
    counts: dict[str, int] = lines.exclude(user=row.user_id).aggregate(
        others=Count("order"), slower=Count("order", filter=Q(order__gt=row.best_ms))
    )
    if counts["others"] < MIN_OTHER_PLAYERS:
        return None
    return 100 * counts["slower"] // counts["others"]


def _times_since(row: Statistics, moment: datetime) -> list[SoloTime]:
    times, since = row.solo_times, moment.timestamp()
    if times and (oldest := times[0]).number > 1 and oldest.ended >= since:
        pages = row.time_pages.filter(ended_at__gte=moment).order_by("number")
        stored = map(SoloTime._make, chain.from_iterable(pages.values_list("times", flat=True)))
        times = [each for each in stored if each.number < oldest.number] + times
    return [each for each in times if each.ended >= since]


def _median(times: Sequence[int]) -> int | None:
    return round(median(times)) if times else None
