from django.db import models
from django.utils import timezone

from games.models.rooms import Seat
from games.models.solo import Challenge, FirstTry


class TrayChange(models.Model):
    """Someone's notices have changed. Workers read the latest of these, so no event is needed."""

    # Not a foreign key, so that telling someone never waits for a lock on their row.
    user_id = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.at}"


class BeatenChallenge(models.Model):
    """News for whoever set a challenge. It goes when they have seen it."""

    challenge = models.OneToOneField(Challenge, models.CASCADE, primary_key=True)
    first_try = models.ForeignKey(
        FirstTry, models.CASCADE, related_name="+", help_text="The latest to beat it."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.challenge} was beaten"


class Reminder(models.Model):
    """Someone has entered a tournament that is starting, and doesn't have its room open."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    has_started = models.BooleanField()
    is_dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A reminder for {self.seat}"
