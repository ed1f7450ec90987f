"""What follows from people's tries at the daily puzzle. games/solo/daily_records.py writes it."""

from datetime import date, timedelta

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models.participants import Participant


class DailyMark(models.TextChoices):
    ON_THE_DAY = "on_the_day", pgettext_lazy("a daily puzzle", "Solved on the day")
    LATER = "later", pgettext_lazy("a daily puzzle", "Solved later")
    GIVEN_UP = "given_up", pgettext_lazy("a daily puzzle", "Given up")


class DailyResult(models.Model):
    """How one person did at one date's puzzle, over all their tries."""

    user = models.ForeignKey(User, models.CASCADE, related_name="daily_results", db_index=False)
    day = models.DateField()
    attempt = models.ForeignKey(
        Participant, models.CASCADE, related_name="+", help_text="The try that earned the mark."
    )
    mark = models.CharField(max_length=10, choices=DailyMark)
    ms = models.PositiveBigIntegerField(
        null=True, help_text="Only of a fair first try that was solved before midnight."
    )
    is_public = models.BooleanField(help_text="Its time is in the day’s spread. No pupil’s is.")
    is_ranked = models.BooleanField(help_text="Its time is in the day’s table.")

    class Meta:
        # It holds all that a place or a spread reads, so that neither visits the table.
        indexes = [
            models.Index(
                fields=["day", "ms", "attempt", "is_public", "is_ranked"], name="daily_times"
            )
        ]
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_result_a_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.day}"


class DailyStreak(models.Model):
    """Someone's daily puzzles in one row, so that years of them cost a page nothing."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    days = models.PositiveIntegerField(default=0, help_text="The length of their latest streak.")
    last_day = models.DateField(null=True, help_text="Its last date, solved or skipped by travel.")
    longest = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0, help_text="Puzzles, on the day or later.")

    def __str__(self) -> str:
        return f"The streak of {self.user}"

    def days_on(self, today: date) -> int:
        """Today's puzzle isn't missed until the day is over."""
        is_alive = self.last_day is not None and self.last_day >= today - timedelta(days=1)
        return self.days if is_alive else 0
