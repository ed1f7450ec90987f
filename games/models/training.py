"""What is kept of training: each player's last few rounds."""

from typing import NamedTuple

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.engine import Cards
from games.models.fields import CardsField


class TrainingBoard(NamedTuple):
    """How one board of a round went."""

    target: int
    """The kind of Set that it was dealt for, from 0 to 7."""
    cards: Cards
    """Its only Set."""
    ms: int | None
    """None if the Set had to be shown."""


class TrainingRound(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="training_rounds")
    level = models.PositiveSmallIntegerField()
    played = models.JSONField(default=list, help_text="Each board's target, Set and time.")
    ended_at = models.DateTimeField(null=True)

    board = CardsField(default=tuple, help_text="The cards in play, if there are any.")
    target = models.PositiveSmallIntegerField(default=0)
    dealt_at = models.DateTimeField(default=timezone.now)
    wrong_picks = models.JSONField(default=list, help_text="Those made on the cards in play.")

    class Meta:
        ordering = [models.F("ended_at").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(ended_at=None), name="one_open_training_round"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} trains at level {self.level}"

    @property
    def boards(self) -> list[TrainingBoard]:
        return [TrainingBoard(target, tuple(cards), ms) for target, cards, ms in self.played]
