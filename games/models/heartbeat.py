from django.db import models


class Heartbeat(models.Model):
    """The site has at most one, which its workers keep fresh. A stale one means downtime."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Last running at {self.at}"
