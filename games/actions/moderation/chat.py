from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused
from games.actions.changes import changing_room
from games.actions.moderation.audit import moderating
from games.events import LOBBY, MessagesDeleted, publish
from games.models import Message, Room

RECENT = timedelta(days=1)


def delete_message(message: Message, *, by: User, reason: str = "") -> None:
    with moderating(by, "Deleted a message", message, person=message.author, reason=reason):
        _delete(Message.objects.filter(pk=message.pk))


def delete_recent_messages(person: User, *, by: User, reason: str = "") -> None:
    with moderating(by, "Deleted a day's messages", person, person=person, reason=reason):
        _delete(person.messages.filter(created_at__gt=timezone.now() - RECENT))


def _delete(messages: QuerySet[Message]) -> None:
    rooms = Room.objects.filter(pk__in=messages.values("room")).order_by("pk")
    for code in rooms.values_list("code", flat=True):
        # A closed room has nobody to tell.
        with suppress(Refused), changing_room(code) as change:
            change.emit(MessagesDeleted())
    messages.delete()
    publish(LOBBY, MessagesDeleted())
