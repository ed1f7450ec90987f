from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.fields import mode_choices
from games.models.games import Game


class LeaderboardKind(models.TextChoices):
    RATING = "rating", _("Top rating")
    TIME = "time", _("Fastest solo")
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
    kind = models.CharField(max_length=6, choices=LeaderboardKind)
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
