"""What any player can do about someone else's conduct."""

from typing import Any

from django.db import transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from accounts.locks import guest_gone, reread, reread_caller
from accounts.models import User
from accounts.refusals import Refused, invalid, missing
from accounts.requests import rate_limits
from games.core.actions.changes import changing_rooms, recheck_sockets
from games.core.actions.locks import lock_rooms_and_users, room_with_id
from games.core.actions.seats import remove_from_room
from games.core.actions.texts import MAX_REASON, clean_reason
from games.core.queries.chat import chat_around, messages_in
from games.core.queries.privacy import class_around, no_such_club, visible_messages
from games.core.queries.stakes import rated_participations
from games.models import AuditEntry, Message, Report, Room
from games.moderation.places import kind_of


def block(*, by: User, person: User) -> None:
    """Hide someone's chat, and keep them out of the rooms that the blocker hosts or owns."""
    if person == by:
        raise invalid("block_self", _("You can’t block yourself."))
    require_human(person)
    rate_limits.ROOM_CHANGES.spend(by.pk)
    is_in = Q(pk__in=person.seats.present().values("room"))
    can_return = Q(game__in=rated_participations(person).values("game"))
    shared = Room.objects.filter(is_in | can_return, pk__in=by.seats.present().values("room"))
    with changing_rooms(shared, by.pk, person.pk) as changes:
        reread_caller(by)
        reread(person)
        by.blocks.get_or_create(blocked=person)
        for change in changes:
            room = change.room
            if by.pk in (room.host_id, room.owner_id) and not person.is_moderator:
                for seat in room.seats.filter(user=person).exclude(user=room.owner_id):
                    remove_from_room(change, seat, by)
        recheck_sockets([by.pk])


def unblock(*, by: User, person: User) -> None:
    by.blocks.filter(blocked=person).delete()
    recheck_sockets([by.pk])


def report(*, by: User, subject: Model, reason: str, room: Room | None = None) -> Report:
    """Report a person, message, room or place, with the evidence. `room` is where they met."""
    filed = Report(reporter=by, reason=clean_reason(reason), subject=str(subject))
    rate_limits.REPORTS.spend(by.pk)
    _describe(filed, subject, room)
    in_class = filed.in_class = class_around(subject) or class_around(room) or class_around(by)
    with transaction.atomic():
        # A class's room is its lock, so nothing is copied from one that is being erased.
        class_room = room_with_id(in_class.room_id if in_class else None)
        if any(each.closed_at for each in lock_rooms_and_users(class_room, by.pk, filed.person_id)):
            raise no_such_club()
        reread_caller(by)
        person = User.objects.filter(pk__in=[filed.person_id]).first()
        if filed.person_id and person is None:
            raise guest_gone()
        if person and person.is_pupil and not person.is_active:
            raise missing("no_such_player", _("That person is no longer here."))
        filed.chat = [_copy(line, subject) for line in _chat_of(filed)]
        if filed.message_id and not Message.objects.filter(pk=filed.message_id).exists():
            raise no_such_message()
        if earlier := Report.objects.open().on_same_subject(filed).filter(reporter=by).first():
            return _add_to(earlier, filed)
        filed.save()
    return filed


def _describe(filed: Report, subject: Model, room: Room | None) -> None:
    """Say in the report what and whom it is about."""
    match subject:
        case Message():
            if subject.room and not subject.room.seats.filter(user=filed.reporter).exists():
                raise no_such_message()
            filed.topic, filed.person = Report.Topic.MESSAGE, subject.author
            filed.room, filed.message = subject.room, subject
        case Room():
            filed.topic, filed.person_id, filed.room = Report.Topic.ROOM, subject.owner_id, subject
            filed.subject = f"{subject} {subject.name}".strip()
        case User():
            require_human(subject)
            filed.topic, filed.person, filed.room = Report.Topic.PLAYER, subject, room
            filed.subject = subject.public_name
        case _:
            kind = kind_of(subject)
            filed.topic, filed.person_id = kind.topic, kind.organiser_id(subject)
            setattr(filed, kind.topic, subject)


def _chat_of(filed: Report) -> list[Message]:
    if filed.message:
        return chat_around(filed.message)
    if filed.room:
        return list(messages_in(filed.room)[:15])[::-1]
    if filed.topic == Report.Topic.PLAYER and filed.person:
        return list(visible_messages(filed.person, in_class=filed.in_class)[:15])[::-1]
    return []


def _copy(line: Message, subject: Model) -> dict[str, object]:
    """A pupil's line says whose it is, so that it can go when they do."""
    author = line.author
    copy = {"name": author.public_name, "text": line.text, "is_reported": line == subject}
    return copy | ({"pupil": author.pk} if author.is_pupil else {})


def _add_to(report: Report, repeat: Report) -> Report:
    """Whatever a repeated report says that is new."""
    if repeat.reason not in report.reason:
        report.reason += f" · {repeat.reason}"
    if len(report.reason) > MAX_REASON:
        raise Refused(
            "already_reported",
            _("You have already reported this. That is too long to add to your report."),
        )
    report.chat += [line for line in repeat.chat if line not in report.chat]
    report.save(update_fields=["reason", "chat"])
    return report


def require_human(user: User) -> None:
    """One computer plays in many rooms, and has no conduct to answer for."""
    if user.is_computer:
        raise invalid("computer", _("That is a computer. The host can remove it from the room."))


def no_such_message() -> Exception:
    return missing("no_such_message", _("That message is no longer here."))


def transfer_reports(guest: User, account: User) -> None:
    """What came of a guest's conduct follows them to their account."""
    guest.reports.update(person=account)
    guest.reports_made.update(reporter=account)
    guest.audit_entries.update(person=account)


def personal_data(user: User) -> dict[str, Any]:
    rulings_made = AuditEntry.objects.filter(account=user)
    return {
        "reports_made": list(user.reports_made.values("topic", "reason", "created_at")),
        "rulings": list(user.audit_entries.values("action", "created_at")),
        "rulings_made": list(rulings_made.values("action", "created_at")),
    }
