"""What is kept of solo play: restarts, daily puzzles and challenges."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.codes import GAME_SLUG_LENGTH, new_game_slug
from games.models.fields import CardsField, mode_choices
from games.models.participants import Participant
from games.models.results import Result


class SoloTime(NamedTuple):
    number: int
    """Counted from the player's first in the mode."""
    ms: int | None
    """None for a game that was given up after a find."""
    game: str = ""
    """Its slug, unless it was restarted."""


def average_of(count: int, times: Sequence[SoloTime]) -> int | None:
    """The mean of the last few, without their best and their worst.

    A game that was given up is the worst, so two of those leave no average.
    """
    finished = sorted(time.ms for time in times[-count:] if time.ms is not None)
    if len(times) < count or len(finished) < count - 1:
        return None
    return round(sum(finished[1 : count - 1]) / (count - 2))


class Restart(models.Model):
    """All that stays of a solo game that was dropped for a new one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="restarts")
    mode = models.CharField(max_length=20, choices=mode_choices)
    is_worst_time = models.BooleanField(help_text="It could have set a time, and had a find.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.user} restarted {self.mode}"


class DailyPuzzle(models.Model):
    """One day's cards. They are drawn at random when first played, so nothing can foretell them."""

    CARDS = 12
    SETS = 6

    day = models.DateField(unique=True)
    cards = CardsField()

    def __str__(self) -> str:
        return f"The puzzle of {self.day}"


class SkippedDay(models.Model):
    """A date that someone lost by travelling east. It doesn't break their streak."""

    user = models.ForeignKey(User, models.CASCADE, related_name="skipped_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="skipped_once")]

    def __str__(self) -> str:
        return f"{self.user} skipped {self.day}"


class Challenge(models.Model):
    """A score to beat. It has an address of its own, since the game's would show the deck."""

    slug = models.CharField(max_length=GAME_SLUG_LENGTH, unique=True, default=new_game_slug)
    result = models.OneToOneField(Result, models.CASCADE)

    def __str__(self) -> str:
        return f"Challenge {self.slug}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.slug])


class FirstTry(models.Model):
    """A line of a challenge's table. The game that set the time is the first."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="first_tries", db_index=False
    )
    user = models.ForeignKey(User, models.CASCADE, related_name="first_tries")
    participant = models.OneToOneField(
        Participant, models.SET_NULL, null=True, help_text="Null if they restarted."
    )
    knew_deck = models.BooleanField(default=False, help_text="They had played it before.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.user} in {self.challenge}"
