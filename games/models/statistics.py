"""What follows from results: each player's figures, the rating ledger and the leaderboards."""

from bisect import bisect_right
from datetime import date, timedelta
from itertools import accumulate
from statistics import median

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import MODES, Mode
from games.models.fields import mode_choices
from games.models.games import Game
from games.models.participants import SPRINT_MS, Participant
from games.models.results import Result
from games.models.solo import SoloTime, average_of

START_RATING = 1200.0
START_UNCERTAINTY = 200.0
SETTLED_UNCERTAINTY = 165.0


class Finds(models.Model):
    """How someone has played, over some of their games."""

    games = models.PositiveIntegerField(default=0)
    sets = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    find_counts = models.JSONField(default=dict, help_text="Finds by their time, to three figures.")

    class Meta:
        abstract = True

    def add(self, result: Result) -> None:
        self.games += 1
        self.sets += result.participant.points
        self.misses += result.participant.misses
        for ms in result.find_ms:
            rounded = str(round(ms, 3 - len(str(ms))))
            self.find_counts[rounded] = self.find_counts.get(rounded, 0) + 1

    @property
    def accuracy(self) -> float | None:
        return self.sets / claims if (claims := self.sets + self.misses) else None

    @property
    def median_ms(self) -> int | None:
        """To within 0.5%, which is the most that rounding a time to three figures moves it."""
        if not self.find_counts:
            return None
        times = sorted(self.find_counts, key=int)
        totals = list(accumulate(self.find_counts[ms] for ms in times))
        middle = (totals[-1] - 1) // 2, totals[-1] // 2
        return round(median(int(times[bisect_right(totals, place)]) for place in middle))


class Statistics(Finds):
    """One player's figures in one mode. All of it follows from their results and the ledger.

    No field grows with the number of games, so a profile costs the same after 5 or 5,000.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="statistics", db_index=False)
    mode = models.CharField(max_length=20, choices=mode_choices)
    wins = models.PositiveIntegerField(default=0)
    best_ms = models.PositiveBigIntegerField(null=True)
    best_game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    best_sprint = models.ForeignKey(Participant, models.SET_NULL, null=True, related_name="+")
    form = models.JSONField(default=list, help_text="The last games, as [result, pace].")
    pace_trend = models.JSONField(default=list, help_text="Runs of games, as [time, sum, count].")
    insight = models.JSONField(default=dict, help_text="The sum of the results' insights.")

    restarts = models.PositiveIntegerField(default=0)
    times = models.JSONField(default=list, help_text="The last SoloTimes.")
    best_average_of_5_ms = models.PositiveBigIntegerField(null=True)
    best_average_of_12_ms = models.PositiveBigIntegerField(null=True)
    best_average_of_50_ms = models.PositiveBigIntegerField(null=True)
    best_average_of_100_ms = models.PositiveBigIntegerField(null=True)

    mu = models.FloatField(default=START_RATING)
    sigma = models.FloatField(default=START_UNCERTAINTY)
    rated_games = models.IntegerField(default=0)
    rating_trend = models.JSONField(default=list, help_text="In the same form as the pace.")

    class Meta:
        verbose_name_plural = "statistics"
        indexes = [models.Index(fields=["mode", "best_ms"], name="personal_bests")]
        constraints = [models.UniqueConstraint(fields=["user", "mode"], name="one_row_a_mode")]

    def __str__(self) -> str:
        return f"{self.user} in {self.rules.name}"

    @property
    def rules(self) -> Mode:
        return MODES[self.mode]

    @property
    def rating(self) -> int | None:
        return round(self.mu) if self.rated_games else None

    @property
    def is_provisional(self) -> bool:
        return self.sigma > SETTLED_UNCERTAINTY

    @property
    def solo_times(self) -> list[SoloTime]:
        return [SoloTime(*time) for time in self.times]

    def average_ms(self, size: int) -> int | None:
        return average_of(size, [ms for _number, ms, *_rest in self.times[-size:]])

    @property
    def average_of_5_ms(self) -> int | None:
        return self.average_ms(5)

    @property
    def average_of_12_ms(self) -> int | None:
        return self.average_ms(12)

    @property
    def average_of_50_ms(self) -> int | None:
        return self.average_ms(50)

    @property
    def average_of_100_ms(self) -> int | None:
        return self.average_ms(100)

    def best_average_ms(self, size: int) -> int | None:
        best: int | None = getattr(self, f"best_average_of_{size}_ms")
        return best

    @property
    def recent_results(self) -> list[str]:
        return [result for result, _ in self.form]

    @property
    def recent_pace_ms(self) -> int | None:
        paces = [pace for _, pace in self.form if pace is not None]
        return round(median(paces)) if paces else None


class TimePage(models.Model):
    """A hundred solo times in a row: a copy of `Statistics.times`, made at every hundredth.

    With a row for each time, a rebuild would write thousands while it held its player's lock.
    """

    SIZE = 100

    statistics = models.ForeignKey(
        Statistics, models.CASCADE, related_name="time_pages", db_index=False
    )
    number = models.PositiveIntegerField(help_text="That of its last time.")
    ended_at = models.DateTimeField(help_text="That of its last time.")
    times = models.JSONField(help_text="SoloTimes.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["statistics", "number"], name="page_once")]

    def __str__(self) -> str:
        return f"{self.statistics}, up to time {self.number}"


class PendingRebuild(models.Model):
    """Says that a player's figures must be worked out again, until they have been."""

    user = models.ForeignKey(User, models.CASCADE, related_name="pending_rebuilds")
    due_at = models.DateTimeField(help_text="From then on, any worker may take the job over.")

    def __str__(self) -> str:
        return f"Rebuild the figures of {self.user}"


class RatingChange(models.Model):
    """A line of the ledger. A rating is its lines added in order, and none is ever edited."""

    user = models.ForeignKey(User, models.CASCADE, related_name="rating_changes")
    mode = models.CharField(max_length=20, choices=mode_choices)
    result = models.ForeignKey(Result, models.PROTECT, related_name="rating_changes")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.SmallIntegerField(help_text="1 rates a game, -1 takes it back, 0 adjusts it.")
    is_correction = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.user}: {self.mu:+.0f}"


class LeaderboardKind(models.TextChoices):
    RATING = "rating", _("Top rating")
    TIME = "time", _("Fastest solo")
    AVERAGE = "average", _("Average of 5")
    SPRINT = "sprint", _("Sprint")
    SETS = "sets", _("Most Sets")


class Period(models.TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the period that holds this day."""
        return {
            Period.DAY: day,
            Period.WEEK: day - timedelta(days=day.weekday()),
            Period.MONTH: day.replace(day=1),
            Period.ALL: date.min,
        }[self]


class Standing(models.Model):
    """A registered player's line on one leaderboard, for the latest period that they played in."""

    # Added to a provisional rating's `order`, which puts it after every settled one.
    PROVISIONAL = 1_000_000

    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    mode = models.CharField(max_length=20, choices=mode_choices)
    kind = models.CharField(max_length=7, choices=LeaderboardKind)
    period = models.CharField(max_length=5, choices=Period)
    since = models.DateField(help_text="The first day of the period.")
    value = models.BigIntegerField(help_text="A rating, milliseconds or Sets.")
    order = models.BigIntegerField(help_text="Lowest is best.")
    reached_at = models.DateTimeField(help_text="Earlier wins a tie.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["order", "reached_at", "user_id"]
        indexes = [
            models.Index(
                fields=["mode", "kind", "period", "since", "order", "reached_at", "user"],
                name="leaderboard",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "mode", "kind", "period"], name="one_line_each")
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.value}"

    @property
    def is_provisional(self) -> bool:
        return self.kind == LeaderboardKind.RATING and self.order != -self.value

    @property
    def finish_ms(self) -> int | None:
        """The time of a sprint that cleared its deck."""
        is_cleared = self.kind == LeaderboardKind.SPRINT and self.order < SPRINT_MS
        return self.order if is_cleared else None
