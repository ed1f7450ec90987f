from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.rooms import Room


class Message(models.Model):
    """A line of chat, in a room or, with no room, in the lobby."""

    MAX_LENGTH = 250

    room = models.ForeignKey(
        Room, models.CASCADE, null=True, related_name="messages", db_index=False
    )
    room_version = models.PositiveBigIntegerField(default=0, help_text="The version that added it.")
    author = models.ForeignKey(User, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MAX_LENGTH)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["room", "-id"], name="recent_chat")]

    def __str__(self) -> str:
        return f"{self.author.public_name}: {self.text}"
