"""A guest logs in to an account that they already had."""

from accounts.actions import set_preferences
from accounts.models import User
from accounts.preferences import Preferences
from games.actions.changes import Change, changing_rooms_of
from games.actions.results.rebuilding import rebuild_statistics
from games.actions.rooms.seats import move_seat
from games.models import Role
from games.push.layer import recheck_sockets
from games.push.rooms import Part


def adopt_guest(*, guest: User, account: User) -> None:
    """The account takes over the guest's games and seats.

    Where both played in one game, the guest's result stays with the guest's row.
    """
    with changing_rooms_of(guest) as changes:
        moved = guest.scores.exclude(game__in=account.scores.values("game")).update(user=account)
        for change in changes:
            _hand_over_seat(change, guest, account)
            change.redraw(*Part)
        # These hold past wins, and kicks that logging in must not undo.
        kicks = guest.seats.filter(is_kicked=True).values("room")
        account.seats.filter(room__in=kicks, role=Role.LEFT).update(is_kicked=True)
        guest.seats.exclude(room__in=account.seats.values("room")).update(user=account)
        list(
            User.objects.filter(pk__in=(guest.pk, account.pk))
            .order_by("pk")
            .select_for_update(no_key=True)
        )
        _carry_conduct(guest, account)
        if not account.preferences:
            set_preferences(by=account, preferences=Preferences.of(guest))
        if moved:
            rebuild_statistics([guest.pk, account.pk])
        recheck_sockets([guest.pk])
        if not guest.scores.exists():
            guest.delete()


def _hand_over_seat(change: Change, guest: User, account: User) -> None:
    room = change.room
    seat = room.seats.present().filter(user=guest).first()
    if seat is None:
        return
    own = room.seats.filter(user=account).first()
    if (own and own.is_kicked) or account.blocked_by.filter(blocker=room.host_id).exists():
        if room.is_playing and not (own and own.role == Role.PLAYER):
            account.scores.filter(game=room.game_id).update(has_left=True)
        move_seat(change, seat, Role.LEFT)
        return
    if own:
        seat.wins += own.wins
        if own.role == Role.PLAYER:
            seat.role = own.role
        own.delete()
        recheck_sockets([account.pk])
    if room.host_id == guest.pk:
        room.host = account
    if room.is_playing:
        guest.scores.filter(game=room.game_id).update(has_left=True)
    seat.user = account
    move_seat(change, seat, Role(seat.role))


def _carry_conduct(guest: User, account: User) -> None:
    """What the guest said, and what came of it, follows them."""
    guest.messages.update(author=account)
    guest.reports.update(person=account)
    guest.audit_entries.update(person=account)
    known = [account.pk, *account.blocks.values_list("blocked", flat=True)]
    guest.blocks.exclude(blocked__in=known).update(blocker=account)
    known = [account.pk, *account.blocked_by.values_list("blocker", flat=True)]
    guest.blocked_by.exclude(blocker__in=known).update(blocked=account)
    if guest.muted_until and guest.muted_until > (account.muted_until or account.date_joined):
        account.muted_until, account.mute_reason = guest.muted_until, guest.mute_reason
        account.save(update_fields=["muted_until", "mute_reason"])
