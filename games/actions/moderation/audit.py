from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from accounts.refusals import forbidden
from games.models import AuditEntry


@contextmanager
def moderating(
    by: User, action: str, subject: object, *, person: User | None = None, reason: str = ""
) -> Iterator[None]:
    """The action and its line in the audit log commit together, or neither does."""
    if not by.is_moderator:
        raise forbidden("not_moderator", "Only a moderator can do that.")
    if person and person.is_superuser and not by.is_superuser:
        raise forbidden("superuser", "A moderator can’t act on a superuser.")
    if person == by and not by.is_superuser:
        raise forbidden("own_case", "Another moderator has to rule on your own case.")
    entry = AuditEntry(
        moderator=by.username,
        account=by,
        action=action,
        subject=str(subject),
        reason=reason,
        person=person,
    )
    with transaction.atomic():
        yield
        entry.save()
