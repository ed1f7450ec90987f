from django.db import models

from games.models.fields import CardsField


class DailyPuzzle(models.Model):
    """One day's cards. They are drawn at random when first played, so nothing can foretell them."""

    CARDS = 12
    SETS = 6

    day = models.DateField(unique=True)
    cards = CardsField()

    def __str__(self) -> str:
        return f"The puzzle of {self.day}"
