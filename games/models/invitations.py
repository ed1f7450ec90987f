from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models.rooms import Room


class InvitationStatus(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    EXPIRED = "expired"


class Invitation(models.Model):
    """One person has asked another to come to a room. It carries no words of theirs."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="room_invitations_sent")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="room_invitations")
    status = models.CharField(
        max_length=10, choices=InvitationStatus, default=InvitationStatus.OPEN
    )
    is_withheld = models.BooleanField(
        default=False, help_text="The recipient has blocked the sender, who mustn't notice."
    )
    created_at = models.DateTimeField(default=timezone.now)
    answer_shown_until = models.DateTimeField(null=True, help_text="In the sender's tray.")

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=Q(status="open"), name="open_invitations")
        ]

    def __str__(self) -> str:
        return f"{self.sender} invited {self.recipient} to {self.room}"
