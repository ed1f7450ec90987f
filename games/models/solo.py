"""What is kept of solo play: restarts, daily puzzles and challenges."""

import math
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

AVERAGE_SIZES = (5, 12, 50, 100)


class SoloTime(NamedTuple):
    number: int
    """Counted from the player's first in the mode."""
    ms: int | None
    """None for a game that was given up after a find."""
    game: str
    """Its slug, unless it was restarted."""
    ended: int
    """In Unix seconds."""
    average_of_12_ms: int | None
    best_ms: int | None
    """These two are as they stood after it, so a chart needs no time that it doesn't draw."""


def average_of(size: int, times: Sequence[int | None]) -> int | None:
    """The mean of the last few, without their best and their worst 5%, rounded up.

    A game that was given up is among the worst, so too many of those leave no average.
    """
    dropped = math.ceil(size / 20)
    finished = sorted(ms for ms in times[-size:] if ms is not None)
    if len(times) < size or len(finished) < size - dropped:
        return None
    return round(sum(finished[dropped : size - dropped]) / (size - 2 * dropped))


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
