from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models.chat import Message
from games.models.rooms import Room


class Report(models.Model):
    """A player's complaint about a player, a message or a room."""

    class Topic(models.TextChoices):
        PLAYER = "player"
        MESSAGE = "message"
        ROOM = "room"

    topic = models.CharField(max_length=10, choices=Topic)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    reason = models.CharField(max_length=300)
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="reports")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    subject = models.TextField(help_text="What was reported, as it then was.")
    chat = models.JSONField(default=list, help_text="A copy of the chat around it.")
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)
    ruling = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(settled_at=None), name="open_reports")]

    def __str__(self) -> str:
        return f"Report on {self.subject}"


class Announcement(models.Model):
    """The site-wide notice. There is at most one."""

    text = models.CharField(max_length=250)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.text


class AuditEntry(models.Model):
    """What a moderator did. It holds names as text, so that it outlasts what it is about."""

    moderator = models.CharField("name at the time", max_length=25)
    account = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name="moderator")
    action = models.CharField(max_length=100)
    subject = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="audit_entries")
    created_at = models.DateTimeField("when", default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.moderator}: {self.action}"
