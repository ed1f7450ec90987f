from django.db import models
from django.utils import timezone


class TrayChange(models.Model):
    """Someone's notices have changed. Workers read the latest of these, so no event is needed."""

    # Not a foreign key, so that telling someone never waits for a lock on their row.
    user_id = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.at}"
