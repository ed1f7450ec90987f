from django.db import models

from games.models.fields import CardsField
from games.models.participants import Participant


class ComputerPlan(models.Model):
    """The claim that a computer is about to make. It has none while its game stands still."""

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True)
    cards = CardsField()
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{' '.join(self.cards)} at {self.due_at}"
