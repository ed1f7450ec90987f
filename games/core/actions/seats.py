"""What someone does with their place in a room: joining, watching, asking for more and leaving."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.locks import lock_users
from accounts.models import User
from accounts.models.users import typed_key
from accounts.refusals import Refused, forbidden, invalid, missing
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.core.actions.admission import require_admission
from games.core.actions.changes import Change, changing_room, hosting, recheck_sockets
from games.core.actions.games import finish_if_out_of_time, finish_if_race_is_over, stop_playing
from games.core.actions.lineup import (
    fill_places,
    people_playing,
    review_stakes,
    settle_lineup,
    step_out,
)
from games.core.actions.locks import player_ids
from games.core.actions.refusals import not_in_room, require_unsealed
from games.core.actions.teams import require_open_teams, team_for
from games.core.events import BoardWatched, JoinedCrowd, RoomChanged
from games.core.policies import policy_of
from games.core.queries.games import why_not_watch
from games.core.queries.matches import match_seats
from games.core.queries.rooms import present_seats
from games.core.queries.stakes import Stakes, goes_on_without
from games.models import Exit, Outcome, Role, Room, Seat, Status


def join_room(*, code: str, by: User, watch: bool = False, by_program: bool = False) -> Seat:
    """Take a place, or change between playing and watching. Joining twice changes nothing."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        room = change.room
        # This can end a game that everyone else has deserted, or in which they have finished.
        may_end = room.is_playing and (
            room.format_rules.has_own_boards or not goes_on_without(room, by.pk)
        )
        lock_users([by.pk, *(player_ids([room.game_id]) if may_end else ())])
        require_not_banned(by)
        require_admission(room, by, room.seats.filter(user=by).first(), watch=watch)
        seat = arrive(change, by)
        seat.is_program |= by_program
        seat.sits_out &= watch or by.pk != room.host_id  # A host can seat anyone.
        if role := _role_in_crowd(room, seat, by, watch=watch):
            seat.role, seat.leaves_after_game = role, False
            seat.team = team_for(room, seat) if role == Role.PLAYER else seat.team
            seat.save()
            change.emit(JoinedCrowd(by.pk))
        elif watch:
            move_seat(change, seat, Role.SPECTATOR)
        else:
            move_seat(change, seat, Role.PLAYER if seat.role == Role.PLAYER else Role.NEXT)
        release_stale_seats(change)
        if seat.role != Role.PLAYER:
            if room.seats.watchers().count() > Room.MAX_SPECTATORS:
                raise Refused("room_full", _("This room is full, even for watching."))
            seat.refresh_from_db()  # They may have been given a place.
        policy_of(room).after_joining(seat)
        return seat


def _role_in_crowd(room: Room, seat: Seat, user: User, *, watch: bool) -> Role | None:
    """A newcomer's role in a crowded room, if their coming can change nothing but their seat.

    Counting the others then does in place of reading them, however many there are.
    """
    is_waiting = room.is_between_games and not policy_of(room).is_scheduled
    if seat.is_present or user.pk == room.owner_id or not is_waiting:
        return None
    count = room.seats.present().aggregate(
        everyone=Count("pk"),
        players=Count("pk", filter=Q(role=Role.PLAYER)),
        computers=Count("user__computer_level"),
        owner_online=Count("pk", filter=Q(user=room.owner_id, is_online=True)),
    )
    # A newcomer may send a computer away, or stand in for an owner who is away.
    might_host = not (user.is_pupil or count["owner_online"])
    if count["everyone"] < Room.CROWD or count["computers"] or might_host:
        return None
    if watch:
        return Role.SPECTATOR
    has_place = count["players"] < room.format_rules.max_players and not seat.sits_out
    return Role.PLAYER if has_place else Role.NEXT


def arrive(change: Change, user: User) -> Seat:
    """This person's seat, new or old, for the caller to give a role."""
    room = change.room
    room.is_solo &= user.pk == room.owner_id
    seat = room.seats.filter(user=user).first() or Seat(room=room, user=user, role=Role.LEFT)
    if not seat.is_present:
        seat.joined_at, seat.is_program = change.now, False
        seat.sits_out |= room.is_match_on and not match_seats(room).filter(user=user).exists()
    seat.is_kicked &= seat.leaves_after_game or not policy_of(room).has_member_list
    seat.is_online, seat.last_seen = True, change.now
    return seat


def leave_room(*, code: str, by: User) -> None:
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        seat = change.room.seats.present().filter(user=by).first()
        if seat is None:
            raise not_in_room()
        move_seat(change, seat, Role.LEFT)


def seat_named(room: Room, name: str) -> Seat:
    seat = room.seats.present().filter(user__name_key=typed_key(name)).first()
    if seat is None:
        raise missing("no_such_player", _("Nobody in this room has that name."))
    return seat


def seat_person(
    *, code: str, by: User, name: str, role: str | None = None, team: int | None = None
) -> None:
    """The host moves someone to the table or a team, or to the audience for a game or a match."""
    with hosting(code, by) as change:
        require_unsealed(change.room)
        seat = seat_named(change.room, name)
        if team is not None:
            _move_to_team(change, seat, team, role or Role.PLAYER)
        elif role == Role.PLAYER:
            _move_to_table(change, seat)
        elif role == Role.SPECTATOR:
            _move_to_audience(change, seat, by)
        else:
            raise invalid("bad_role", _("A role is either “player” or “spectator”."))


def _move_to_team(change: Change, seat: Seat, team: int, role: str) -> None:
    require_open_teams(room := change.room)
    if not 1 <= team <= room.teams:
        detail = _("A team is a number from 1 to %(last)d.") % {"last": room.teams}
        raise invalid("bad_team", detail)
    if role != Role.PLAYER:
        raise invalid("bad_role", _("Only a player can be in a team."))
    seat.team = team
    seat.save(update_fields=["team"])
    change.emit(RoomChanged())
    _move_to_table(change, seat)


def _move_to_table(change: Change, seat: Seat) -> None:
    """During a game they are a latecomer like any other, and may have to wait for the next."""
    room = change.room
    if seat.role == Role.PLAYER:
        return
    if seat.is_silenced:
        raise invalid("not_eligible", _("Someone who has been removed can’t play here."))
    require_admission(room, seat.user, seat, watch=False)
    if room.seats.players().count() >= room.format_rules.max_players:
        raise Refused("room_full", _("The table is full. Move someone to the audience first."))
    seat.sits_out = False
    move_seat(change, seat, Role.NEXT)


def _move_to_audience(change: Change, seat: Seat, by: User) -> None:
    room, is_own = change.room, seat.user_id == by.pk
    if not seat.is_person:
        raise invalid("not_eligible", _("A computer can’t watch. Remove it instead."))
    if seat.role == Role.PLAYER:
        if not is_own and Stakes.of(room).delays_removal(seat, by.pk):
            detail = _("They are playing a rated game. You can move them when it is over.")
            raise forbidden("rated_game", detail)
        if room.seats.watchers().count() >= Room.MAX_SPECTATORS:
            raise Refused("room_full", _("This room is full, even for watching."))
    seat.sits_out = not is_own
    move_seat(change, seat, Role.SPECTATOR, Exit.LEFT if is_own else Exit.REMOVED)


def kick(*, code: str, by: User, name: str) -> bool:
    """Returns whether they have gone, or stay until the end of a rated game."""
    with hosting(code, by) as change:
        seat = seat_named(change.room, name)
        if seat.user_id == by.pk:
            raise invalid("kick_self", _("You can’t remove yourself. Leave the room instead."))
        if seat.role == Role.SPECTATOR and seat.user.is_moderator:
            raise forbidden("moderator", _("A moderator can watch any room."))
        if seat.user_id == change.room.owner_id:
            raise forbidden("not_owner", _("You can’t remove the room’s owner."))
        remove_from_room(change, seat, by, for_good=not policy_of(change.room).has_member_list)
        return not seat.is_present


def remove_from_room(change: Change, seat: Seat, by: User, *, for_good: bool = False) -> None:
    """For anyone but a moderator. A rated player is only silenced, until their game ends."""
    seat.leaves_after_game = Stakes.of(change.room).delays_removal(seat, by.pk)
    seat.is_kicked |= for_good
    if seat.is_present and not seat.leaves_after_game:
        move_seat(change, seat, Role.LEFT, Exit.REMOVED)
    else:
        seat.save()
        settle_lineup(change)
        change.emit(RoomChanged())


def leave_every_room(changes: Iterable[Change], user: User, how: Exit = Exit.LEFT) -> None:
    for change in changes:
        for seat in change.room.seats.present().filter(user=user):
            move_seat(change, seat, Role.LEFT, how)


def move_seat(change: Change, seat: Seat, role: Role, how: Exit = Exit.LEFT) -> None:
    """Give someone a new role, and bring the game and the lineup into line with it.

    `how` is what their result will say, if this takes them out of a game.
    """
    room = change.room
    seat.role = role
    seat.leaves_after_game &= room.is_playing  # The caller may have read it before the game ended.
    if not seat.is_present:
        seat.is_online, seat.round_trip_ms = False, 0
        recheck_sockets([seat.user_id])
    seat.save()
    finish_if_out_of_time(change)
    fill_places(change, seats := present_seats(room))
    status = room.status
    # Someone who waited may have just been given a place.
    is_player = any(each == seat and each.role == Role.PLAYER for each in seats)
    game = room.game if room.is_playing and not is_player else None
    is_deserted = not (room.is_between_games or policy_of(room).is_scheduled) and not (
        goes_on_without(room, seat.user_id) if game else people_playing(seats)
    )
    # The last to go has stayed until the end.
    how_left = "" if is_deserted and how == Exit.LEFT else how
    if game:
        step_out(game, seat.user_id, how_left)
    finish_if_race_is_over(change)
    if is_deserted and not room.is_between_games:
        stop_playing(change, Outcome.ABANDONED)
    # The end of a game can unseat people.
    settle_lineup(change, seats if room.status == status else None)
    if game:
        review_stakes(change)
    change.emit(RoomChanged())


def release_stale_seats(change: Change) -> None:
    """When someone arrives, those who have long been gone stop taking up places."""
    room, long_ago = change.room, change.now - settings.ABANDONED_AFTER
    for seat in room.seats.present().people().filter(last_seen__lte=long_ago):
        is_entered = policy_of(room).is_scheduled and seat.role == Role.PLAYER
        if not is_entered and (room.is_public or seat.user_id != room.owner_id):
            move_seat(change, seat, Role.LEFT, Exit.AWAY)


def watch_board(*, code: str, by: User, name: str) -> None:
    """From then on they can't race in this game. A finisher can name themselves, to stop."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        room = change.room
        seat = room.seats.present().filter(user=by).first()
        if seat is None:
            raise not_in_room()
        game = room.game if room.is_playing else None
        if not (game and game.format_rules.has_own_boards):
            raise Refused("not_playing", _("There is no race right now."))
        own = game.participants.filter(user=by).first()
        if reason := why_not_watch(game, own):
            raise forbidden("cannot_watch", reason)
        racer = game.participants.filter(user__name_key=typed_key(name)).first()
        if racer is None or (racer == own and not racer.has_cleared):
            raise missing("no_such_player", _("Nobody else in this race has that name."))
        seat.watched_board_id = racer.board_id
        seat.save(update_fields=["watched_board"])
        change.emit(BoardWatched(by.pk, racer.board_id))


def ask_for_rematch(*, code: str, by: User) -> None:
    """The whole room sees who has asked. Starting it is up to the host, or the room's policy."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        room = change.room
        require_unsealed(room)
        if policy_of(room).is_scheduled:
            raise forbidden("no_rematch", _("A tournament’s rounds start by themselves."))
        seat = room.seats.players().filter(user=by).first()
        if seat is None:
            raise forbidden("not_a_player", _("Only a player can ask for a rematch."))
        if room.status != Status.FINISHED:
            raise Refused("not_finished", _("You can ask for a rematch when a game is over."))
        if seat.rematch_of != room.game_id:
            seat.rematch_of = room.game_id
            seat.save(update_fields=["rematch_of"])
            settle_lineup(change)
            change.emit(RoomChanged())
