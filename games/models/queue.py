"""The queue of people who are looking for an opponent."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.engine.modes import MODES, Mode
from games.models.fields import mode_choices
from games.models.rooms import Room

# A page asks every 2 seconds. Someone who has been silent for this long isn't paired.
SILENT_AFTER = timedelta(seconds=10)
# Their place is kept for longer: a restart takes time, and a hidden tab may ask only once a minute.
PLACE_KEPT_FOR = timedelta(minutes=2)


class QueueEntryQuerySet(models.QuerySet["QueueEntry"]):
    def current(self) -> "QueueEntryQuerySet":
        is_waiting = Q(room=None, last_seen__gt=timezone.now() - PLACE_KEPT_FOR)
        return self.filter(is_waiting | Q(room__isnull=False, room__closed_at=None))

    def ready_to_pair(self) -> "QueueEntryQuerySet":
        now = timezone.now()
        waiting = self.filter(room=None, last_seen__gt=now - SILENT_AFTER)
        return waiting.exclude(user__banned_until__gt=now)


class QueueEntry(models.Model):
    """Someone's search for an opponent. It lasts until the end of their first game together.

    Its user's row is its lock while it waits, and its room's row once it is paired.
    """

    user = models.OneToOneField(User, models.CASCADE, related_name="queue_entry")
    mode = models.CharField(max_length=20, choices=mode_choices)
    entered_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)
    is_at_front = models.BooleanField(default=False, help_text="An opponent didn’t come.")
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="queue_entries")
    accept_by = models.DateTimeField(null=True, help_text="When they must be in that room.")

    objects = QueueEntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "queue entries"

    def __str__(self) -> str:
        return f"{self.user} in the queue for {self.rules.name}"

    @property
    def rules(self) -> Mode:
        return MODES[self.mode]
