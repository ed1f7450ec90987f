"""Entering the queue, staying in it and leaving it.

Nothing runs in the background. Each sign of life from someone who waits tries to pair them, so the
queue needs only the database, and someone who has gone simply falls silent.
"""

from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user, lock_users
from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, forbidden
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.core.actions.changes import changing_rooms
from games.core.actions.locks import delete_in_batches
from games.core.actions.presence import catch_up, visit
from games.core.actions.rooms import clean_option
from games.core.actions.seats import leave_room
from games.friends.notices.tray import tray_changed
from games.friends.queue.queries import (
    LONG_WAIT,
    Stage,
    entry_of,
    find_opponent_id,
    stage_of,
    without_blocks,
)
from games.friends.queue.rooms import TIME_TO_ACCEPT
from games.models import QueueEntry, Room, RoomKind, Status, Visibility


def require_queue(user: User | None) -> None:
    if not settings.PUBLIC_ROOMS:
        raise forbidden("no_public_rooms", _("This site has private rooms only."))
    if user:
        require_not_pupil(user)


def enter_queue(*, by: User, mode: str) -> QueueEntry | None:
    """Asking again keeps their place, or their pairing. Another mode starts the wait afresh."""
    require_queue(by)
    mode = clean_option("mode", mode)
    _catch_up_pairing(by)
    with changing_user(by):
        require_not_banned(by)
        entry = entry_of(by)
        if entry is None or stage_of(entry) == Stage.NONE or not (entry.room or entry.mode == mode):
            rate_limits.SEARCHES.spend(by.pk)
            QueueEntry.objects.filter(user=by).delete()
            entry = QueueEntry.objects.create(user=by, mode=mode)
            tray_changed(by.pk)
            tray_changed(by.pk, at=entry.entered_at + LONG_WAIT)
    _leave_last_opponent(by)
    return keep_waiting(by=by)


def keep_waiting(*, by: User) -> QueueEntry | None:
    """They are still there. Pairs them if someone suits, and returns their entry, if any."""
    _catch_up_pairing(by)
    entry = entry_of(by)
    if entry is None or entry.room:
        return entry
    QueueEntry.objects.filter(pk=entry.pk).update(last_seen=timezone.now())
    if opponent_id := find_opponent_id(entry):
        _pair(by.pk, opponent_id, entry.mode)
    return entry_of(by)


def leave_queue(*, by: User) -> None:
    """It also declines a pairing, until the cards are dealt."""
    with changing_rooms(Room.objects.filter(queue_entries__user=by), by.pk) as changes:
        QueueEntry.objects.filter(user=by).delete()
        tray_changed(by.pk)
    for change in changes:
        with suppress(Refused):  # The opponent has declined too, and it has closed.
            catch_up(code=change.room.code)


@transaction.atomic
def _pair(user_id: int, opponent_id: int, mode: str) -> None:
    """Does nothing if either was taken, or left, while the choice was being made."""
    both = lock_users([user_id, opponent_id])
    entries = QueueEntry.objects.ready_to_pair().filter(user__in=both, mode=mode)
    ids = list(without_blocks(entries, user_id).values_list("pk", flat=True))
    if len(ids) == 2:
        deadline = timezone.now() + TIME_TO_ACCEPT
        room = Room.objects.create(
            kind=RoomKind.PAIRING,
            visibility=Visibility.PRIVATE,
            mode=mode,
            late_join=False,
            due_at=deadline,
        )
        QueueEntry.objects.filter(pk__in=ids).update(room=room, accept_by=deadline)
        tray_changed(*both)


def _catch_up_pairing(user: User) -> None:
    if room := Room.objects.open().filter(queue_entries__user=user).first():
        with suppress(Refused):  # It has just closed.
            visit(room, room.seats.present().filter(user=user).first())
            if room.game_id is None:  # A block, a merge or a deletion doesn't tell the room.
                catch_up(code=room.code)


def _leave_last_opponent(user: User) -> None:
    """So that the opponent doesn't wait for a rematch."""
    seats = user.seats.players().filter(room__kind=RoomKind.PAIRING, room__status=Status.FINISHED)
    for code in seats.values_list("room__code", flat=True):
        with suppress(Refused):  # Another tab has left it.
            leave_room(code=code, by=user)


def transfer_queue_entry(guest: User, account: User) -> None:
    """The search goes on under the account, unless that has one of its own."""
    if entry_of(account) is None:
        QueueEntry.objects.filter(user=account).delete()
        QueueEntry.objects.filter(user=guest).update(user=account)
        tray_changed(account.pk)
    QueueEntry.objects.filter(user=guest).delete()


def delete_queue_entry(user: User) -> None:
    QueueEntry.objects.filter(user=user).delete()


def tidy_queue() -> None:
    delete_in_batches(QueueEntry.objects.exclude(pk__in=QueueEntry.objects.current()))
