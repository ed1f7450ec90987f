"""A guest logs in to an account that they already had, which takes over their games and rooms."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.actions.changes import Change, recheck_sockets
from games.core.actions.lineup import step_out
from games.core.actions.seats import move_seat
from games.core.events import PersonChanged
from games.core.queries.admission import clubs_that_removed, is_kept_out, was_removed
from games.core.queries.lobby import BETWEEN_GAMES
from games.core.queries.matches import match_seats
from games.models import Exit, Role, Room, Seat


def transfer_games(guest: User, account: User) -> bool:
    """Says whether there were any. Of a game that both played, the guest keeps their result."""
    new = guest.participations.exclude(game__in=account.participations.values("game"))
    return new.update(user=account) + guest.restarts.update(user=account) > 0


def transfer_seats_and_chat(changes: list[Change], guest: User, account: User) -> None:
    """The changes are of all the guest's rooms. Call it once the games have moved."""
    lone_rooms = _lone_room_ids(guest)
    for change in changes:
        if change.room.pk in lone_rooms:  # There may be hundreds, and only their owner changes.
            change.room.owner = change.room.host = account
        else:
            _transfer_seat(change, guest, account)
        change.emit(PersonChanged(guest.pk))
    # These hold past wins, and kicks that logging in must not undo.
    kicks = guest.seats.filter(is_kicked=True).values("room")
    account.seats.filter(room__in=kicks, role=Role.LEFT).update(is_kicked=True)
    guest.seats.exclude(room__in=account.seats.values("room")).update(user=account)
    guest.messages.update(author=account)


def _transfer_seat(change: Change, guest: User, account: User) -> None:
    room = change.room
    seat = room.seats.present().filter(user=guest).first()
    if seat is None:
        return
    own = room.seats.filter(user=account).first()
    game = room.game if room.is_playing else None
    if _loses_seat(room, guest, account):
        if game and not (own and own.role == Role.PLAYER):
            step_out(game, account.pk, Exit.REMOVED)
        move_seat(change, seat, Role.LEFT)
        return
    if own:
        # Two players of a match can't win it by pooling their wins.
        seat.wins = max(seat.wins, own.wins) if room.first_to else seat.wins + own.wins
        seat.sits_out &= own.sits_out or not (own.is_present or own in match_seats(room))
        seat.hand = seat.hand or own.hand
        seat.watched_board_id = max(seat.watched_board_id or 0, own.watched_board_id or 0) or None
        seat.is_kicked &= not own.is_present
        if own.leaves_after_game and room.owner_id != guest.pk:
            seat.is_kicked, seat.leaves_after_game = own.is_kicked, True
        seat.is_online, seat.last_seen = True, change.now
        if own.role == Role.PLAYER:
            seat.role, seat.team = own.role, own.team
        own.delete()
        recheck_sockets([account.pk])
    if room.owner_id == guest.pk:
        room.owner = account
    if room.host_id == guest.pk:
        room.host = account
    if game:
        step_out(game, guest.pk, Exit.LEFT)
    seat.user = account
    move_seat(change, seat, Role(seat.role))


def _loses_seat(room: Room, guest: User, account: User) -> bool:
    """Logging in undoes no kick or block, though neither keeps an owner out."""
    if room.club_id and clubs_that_removed(account).filter(pk=room.club_id).exists():
        return True
    is_unwelcome = was_removed(room, account) or is_kept_out(room, account)
    return is_unwelcome and room.owner_id not in (guest.pk, account.pk)


def _lone_room_ids(guest: User) -> set[int]:
    """Their own rooms that are at rest, and in which nobody else has had a seat."""
    others = Seat.objects.filter(room=OuterRef("pk")).exclude(user=guest)
    rooms = Room.objects.filter(BETWEEN_GAMES, ~Exists(others), owner=guest, host=guest)
    return set(rooms.values_list("pk", flat=True))


def merge_warnings(guest: User, account: User) -> list[str]:
    warnings = []
    running = guest.participations.filter(game__ended_at=None, has_left=False)
    for played in running.select_related("game__room"):
        room = played.game.room
        if room is None:
            continue
        if _loses_seat(room, guest, account):
            warnings.append(
                _(
                    "%(name)s can’t join the room where you’re playing. If you log in now, you "
                    "leave your game unfinished."
                )
                % {"name": account}
            )
        elif own := account.participations.filter(game=played.game).first():
            warnings.append(
                _(
                    "%(name)s is in the same game as you. If you log in now, you lose your score of"
                    " %(score)d and carry on with that account’s score of %(other)d."
                )
                % {"name": account, "score": played.points, "other": own.points}
            )
            if own.is_entrant and played.game.is_rated:
                warnings.append(_("The game is rated, and only the account’s score counts."))
    return warnings
