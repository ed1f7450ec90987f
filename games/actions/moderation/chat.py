from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.actions.moderation.audit import moderating
from games.events import LOBBY, MessagesDeleted, publish
from games.models import Message, Room

RECENT = timedelta(days=1)


def delete_message(message: Message, *, by: User, reason: str = "") -> None:
    messages = Message.objects.filter(pk=message.pk)
    _delete(messages, by, "Deleted a message", message, message.author, reason)


def delete_recent_messages(person: User, *, by: User, reason: str = "") -> None:
    messages = person.messages.filter(created_at__gt=timezone.now() - RECENT)
    _delete(messages, by, "Deleted a day's messages", person, person, reason)


def _delete(
    messages: QuerySet[Message], by: User, action: str, subject: object, author: User, reason: str
) -> None:
    rooms = Room.objects.filter(pk__in=messages.values("room"))
    with moderating(by, action, subject, person=author, reason=reason, rooms=rooms) as changes:
        for change in changes:
            change.emit(MessagesDeleted())
        messages.delete()
        publish(LOBBY, MessagesDeleted())
