from django.db import models
from django.urls import reverse

from accounts.models import User
from games.models.codes import GAME_SLUG_LENGTH, new_game_slug
from games.models.participants import Participant
from games.models.results import Result


class Challenge(models.Model):
    """A solo time to beat. It has an address of its own, since the game's would show the deck."""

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
