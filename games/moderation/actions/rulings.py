from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.refusals import Refused
from games.core.actions.locks import lock_rooms_and_users, room_with_id, rooms_of
from games.models import Report, RoomKind
from games.moderation.actions.audit import moderating
from games.moderation.actions.people import ban, mute, reset_name
from games.moderation.actions.rooms import close_room, delete_message
from games.moderation.places import kind_of

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
RULINGS = {
    "dismiss": "Dismiss",
    "delete": "Delete the message",
    "rename": "Reset the name",
    "mute": "Mute for a day",
    "ban": "Ban for a week",
    "close": "Close the room",
    "reset-title": "Reset its name",
    "close-it": "Close it",
}
TOO_LATE = {
    "delete": "That message has already been deleted.",
    "close": "That room has already closed.",
    "reset-title": "That club has already closed.",
    "close-it": "That club has already closed.",
}
# The reporter's own words could give them away.
REASON = gettext_noop("Breaking the rules of conduct.")


def rulings_for(report: Report) -> list[str]:
    """Those that can still be carried out."""
    if report.settled_at:
        return []
    rulings = ["dismiss"]
    person = report.person if report.person and report.person.is_active else None
    if report.message_id:
        rulings.append("delete")
    if report.place and kind_of(report.place).is_open(report.place):
        rulings += ["reset-title", "close-it"]
    elif person and not person.is_pupil:
        rulings.append("rename")
    if person:
        rulings += ["mute", "ban"]
    if report.room and not report.room.closed_at and report.room.kind == RoomKind.ORDINARY:
        rulings.append("close")
    return rulings


@transaction.atomic
def settle_report(report: Report, *, by: User, ruling: str) -> None:
    """Carry out a ruling. A mute or a ban deletes the reported message too.

    Earlier reports on the same subject are settled with it. The moderator hasn't seen later ones.
    """
    _lock(report, by)
    action = f"Settled a report: {RULINGS[ruling].lower()}"
    about_self = report.person if report.person == by else None
    # Staff can read the audit log, which also outlasts any class.
    note = "" if report.in_class or (report.person and report.person.is_staff) else report.reason
    with moderating(by, action, report.in_class or report.subject, person=about_self, reason=note):
        still_open = Report.objects.open()
        settled = {"settled_at": timezone.now(), "ruling": ruling}
        if not still_open.filter(pk=report.pk).update(**settled):
            raise Refused("already_settled", "That report has already been settled.")
        if ruling not in rulings_for(report):
            raise Refused("report_changed", TOO_LATE.get(ruling, "That person is no longer here."))
        still_open.on_same_subject(report).filter(pk__lt=report.pk).update(**settled)
        if ruling in ("delete", "mute", "ban") and report.message:
            delete_message(report.message, by=by, reason=note)
        if ruling == "close" and report.room:
            close_room(report.room, by=by, reason=REASON)
        elif ruling == "reset-title" and report.place:
            kind_of(report.place).reset_name(report.place, by=by, note=note)
        elif ruling == "close-it" and report.place:
            kind_of(report.place).close(report.place, by=by, note=note, reason=REASON)
        elif ruling == "rename" and report.person:
            reset_name(report.person, by=by, reason=note)
        elif ruling == "mute" and report.person and _is_longer(DAY, report.person.muted_until):
            mute(report.person, by=by, reason=REASON, length=DAY)
        elif ruling == "ban" and report.person and _is_longer(WEEK, report.person.banned_until):
            ban(report.person, by=by, reason=REASON, length=WEEK)


def _lock(report: Report, by: User) -> None:
    """All that any ruling may change, since one ruling can be several actions."""
    person_id = report.person_id
    rooms = rooms_of(person_id, and_room=report.room_id)
    if report.in_class:
        rooms |= room_with_id(report.in_class.room_id)
    if report.place:
        rooms |= kind_of(report.place).rooms(report.place)
    lock_rooms_and_users(rooms, by.pk, person_id)
    try:
        report.refresh_from_db()
    except Report.DoesNotExist:
        raise Refused(
            "already_settled", "That report was deleted along with its pupil or class."
        ) from None
    if report.person_id not in (person_id, None):
        raise Refused(
            "report_changed", "That guest has just logged in to an account. Look at it again."
        )


def _is_longer(length: timedelta, current_end: datetime | None) -> bool:
    return current_end is None or timezone.now() + length > current_end
