from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from accounts.locks import reread, reread_caller
from accounts.models import User
from accounts.refusals import forbidden
from games.core.actions.changes import Change, changing_rooms
from games.core.queries.privacy import class_around
from games.models import AuditEntry, Room


@contextmanager
def moderating(
    by: User,
    action: str,
    subject: object,
    *,
    person: User | None = None,
    reason: str = "",
    rooms: QuerySet[Room] | None = None,
) -> Iterator[list[Change]]:
    """Locks the rooms, the moderator and the person, and reads both people again.

    The action and its line in the audit log commit together, or neither does.
    """
    rooms = Room.objects.none() if rooms is None else rooms
    with changing_rooms(rooms, by.pk, person.pk if person else None) as changes:
        reread_caller(by)
        if not by.is_moderator:
            raise forbidden("not_moderator", "Only a moderator can do that.")
        if person:
            reread(person)
            _require_authority(by, person)
        entry = AuditEntry(
            moderator=by.username,
            account=by,
            action=action,
            subject=AuditEntry.IN_A_CLASS if class_around(subject) else str(subject),
            reason=reason,
            person=person,
        )
        yield changes
        entry.save()


def _require_authority(by: User, person: User) -> None:
    if person.is_superuser and not by.is_superuser:
        raise forbidden("superuser", "A moderator can’t act on a superuser.")
    if person == by and not by.is_superuser:
        raise forbidden("own_case", "This is about you, so another moderator has to decide.")
