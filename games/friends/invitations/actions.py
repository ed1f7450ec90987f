"""Inviting someone, answering, and closing the invitations that no longer make sense."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_users, reread, reread_caller
from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, forbidden, invalid, missing
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.core.actions.admission import require_admission
from games.core.actions.changes import changing_room
from games.core.actions.locks import delete_in_batches
from games.core.actions.refusals import not_in_room, require_unsealed, room_locked
from games.core.actions.rooms import create_room
from games.core.actions.seats import join_room
from games.friends.invitations import queries
from games.friends.notices.tray import tray_changed
from games.friends.queue.actions import leave_queue
from games.friends.queue.queries import entry_of
from games.models import Invitation, InvitationStatus, Room, Visibility

ANSWER_SHOWN_FOR = timedelta(minutes=1)
# The room's own list shows who has come, and the game may be about to start.
ACCEPTANCE_SHOWN_FOR = timedelta(seconds=8)
KEPT_FOR = timedelta(days=1)


def invite(*, code: str, by: User, name: str) -> Invitation:
    """Inviting someone again, while the first invitation stands, changes nothing."""
    rate_limits.INVITATIONS.spend(by.pk)
    recipient = _find_recipient(by, name)
    with changing_room(code) as change:
        room = change.room
        lock_users([by.pk, recipient.pk])
        reread_caller(by)
        reread(recipient)
        _require_invitable(by, recipient)
        _require_way_in(room, by, recipient)
        parties = {"room": room, "sender": by, "recipient": recipient}
        if standing := queries.standing_invitations().filter(**parties).first():
            return standing
        rate_limits.INVITATIONS_TO_ONE.spend(f"{by.pk} {recipient.pk}")
        is_withheld = recipient.blocks.filter(blocked=by).exists()
        # Their answer to an earlier invitation is out of date now.
        by.room_invitations_sent.filter(recipient=recipient).update(answer_shown_until=None)
        invitation = Invitation.objects.create(
            **parties, is_withheld=is_withheld, created_at=change.now
        )
        tray_changed(by.pk, recipient.pk)
        return invitation


@transaction.atomic
def open_room_for(*, by: User, name: str, address: str) -> tuple[Room, User]:
    """A private room, and who it is for. They are invited to it, if the caller may invite them."""
    recipient = _find_recipient(by, name)
    lock_users([by.pk, recipient.pk])  # Both at once, since users are locked in order.
    room = create_room(by=by, mode="normal", visibility=Visibility.PRIVATE, address=address)
    if queries.may_invite(by, recipient):
        invite(code=room.code, by=by, name=name)
    return room, recipient


def _find_recipient(by: User, name: str) -> User:
    require_not_pupil(by)
    recipient = User.objects.named(name).filter(computer_level=None, is_active=True).first()
    if recipient is None:
        raise missing("no_such_player", _("Nobody here has that name."))
    if recipient == by:
        raise invalid("invite_self", _("You can’t invite yourself."))
    return recipient


def _require_invitable(by: User, recipient: User) -> None:
    require_not_banned(by)
    if by.blocks.filter(blocked=recipient).exists():
        raise forbidden("blocked", _("You have blocked %(name)s.") % {"name": recipient})
    if not (recipient.is_active and queries.may_invite(by, recipient)):
        detail = _("You can’t invite %(name)s here. You can still send them a room’s link.")
        raise forbidden("not_invitable", detail % {"name": recipient})


def _require_way_in(room: Room, by: User, recipient: User) -> None:
    """An invitation opens no door that the room's link wouldn't."""
    if not room.seats.present().filter(user=by, is_kicked=False).exists():
        raise not_in_room()
    require_unsealed(room)
    if room.is_locked:
        raise room_locked()
    if room.seats.online().filter(user=recipient).exists():
        raise Refused("already_here", _("%(name)s is already here.") % {"name": recipient})
    try:
        require_admission(room, recipient, room.seats.filter(user=recipient).first(), watch=False)
    except Refused:
        # The reason is worded for the recipient, and may be someone else's secret.
        detail = _("%(name)s can’t join this room.") % {"name": recipient}
        raise forbidden("not_admitted", detail) from None


def find_invitation(pk: int, to: User) -> Invitation:
    if invitation := queries.invitations_to(to).filter(pk=pk).first():
        return invitation
    raise missing("no_such_invitation", _("That invitation is no longer open."))


def accept(*, pk: int, by: User) -> Room:
    """Joining the room in any other way accepts it too."""
    room = join_room(code=find_invitation(pk, by).room.code, by=by).room
    if entry_of(by):  # They have found someone to play.
        leave_queue(by=by)
    settle_invitations()
    return room


@transaction.atomic
def decline(*, pk: int, by: User) -> None:
    _close(find_invitation(pk, by), InvitationStatus.DECLINED)


@transaction.atomic
def dismiss_answer(*, pk: int, by: User) -> None:
    if by.room_invitations_sent.filter(pk=pk).update(answer_shown_until=None):
        tray_changed(by.pk)


def settle_invitations() -> None:
    """Store what has become of the open ones, and tell both people.

    Workers call this every second, so no action on a room or a person need know of invitations.
    """
    is_newly_blocked = Q(queries.is_from_someone_blocked(), is_withheld=False)
    changed = Invitation.objects.filter(
        queries.has_come() | queries.has_expired() | is_newly_blocked, status=InvitationStatus.OPEN
    )
    for invitation in changed.annotate(has_come=queries.has_come(), expired=queries.has_expired()):
        with transaction.atomic():
            if invitation.has_come:
                _close(invitation, InvitationStatus.ACCEPTED)
            elif invitation.expired:
                _close(invitation, InvitationStatus.EXPIRED)
            else:
                Invitation.objects.filter(pk=invitation.pk).update(is_withheld=True)
                tray_changed(invitation.recipient_id)


def _close(invitation: Invitation, status: InvitationStatus) -> None:
    """Of two answers at once, the first stands."""
    is_accepted = status == InvitationStatus.ACCEPTED
    until = timezone.now() + (ACCEPTANCE_SHOWN_FOR if is_accepted else ANSWER_SHOWN_FOR)
    still_open = Invitation.objects.filter(pk=invitation.pk, status=InvitationStatus.OPEN)
    if still_open.update(status=status, answer_shown_until=until):
        tray_changed(invitation.sender_id, invitation.recipient_id)
        tray_changed(invitation.sender_id, at=until)


def transfer_invitations(guest: User, account: User) -> None:
    guest.room_invitations.filter(sender=account).delete()
    guest.room_invitations_sent.filter(recipient=account).delete()
    guest.room_invitations.update(recipient=account)
    guest.room_invitations_sent.update(sender=account)
    tray_changed(account.pk)


def delete_invitations(user: User) -> None:
    theirs = Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
    tray_changed(*(pk for pair in theirs.values_list("sender", "recipient") for pk in pair))
    theirs.delete()


def tidy_invitations() -> None:
    delete_in_batches(Invitation.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))
