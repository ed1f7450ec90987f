"""Who plays and who hosts: taking a place, being dealt in, stepping out and coming back.

Actions call these inside a change, after moving people about.
"""

from collections.abc import Iterable
from datetime import datetime

from django.conf import settings

from games.core.actions.changes import Change, recheck_sockets
from games.core.actions.due_times import schedule
from games.core.actions.matches import call_off_if_deserted
from games.core.actions.teams import team_for
from games.core.events import RoomChanged
from games.core.policies import policy_of
from games.core.queries.rooms import present_seats
from games.core.queries.stakes import next_players
from games.engine import deal
from games.engine.handicaps import HANDICAPS
from games.models import Board, CasualReason, Exit, Game, Move, Participant, Role, Room, Seat
from games.models.participants import HOST_EXITS


def settle_lineup(change: Change, seats: list[Seat] | None = None) -> None:
    """A caller that has just read the room's present seats may pass them on."""
    seats = seats or present_seats(change.room)
    call_off_if_deserted(change, seats)
    fill_places(change, seats)
    _retire_stopgaps(change, seats)
    review_hosts(change, [seat for seat in seats if seat.is_person and not seat.leaves_after_game])
    schedule(change, seats)


def see_out_removed(change: Change) -> None:
    """A rated game has ended, so the removals that waited for it take effect."""
    for seat in change.room.seats.filter(leaves_after_game=True):
        seat.leaves_after_game = False
        _vacate(change, seat)
        recheck_sockets([seat.user_id])


def _retire_stopgaps(change: Change, seats: list[Seat]) -> None:
    people = [seat for seat in next_players(seats) if seat.is_person]
    if len(people) > 1 and not change.room.is_playing:
        for seat in seats:
            if seat.is_stopgap:
                _vacate(change, seat)


def _vacate(change: Change, seat: Seat) -> None:
    seat.role, seat.is_online, seat.round_trip_ms = Role.LEFT, False, 0
    seat.save()
    change.emit(RoomChanged())


def players_among(seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.role == Role.PLAYER]


def people_playing(seats: list[Seat]) -> list[Seat]:
    """A game goes on only for these. An owner keeps a seat however long they are gone."""
    people = [seat for seat in players_among(seats) if seat.is_person]
    return [seat for seat in people if not seat.is_away_for(settings.ABANDONED_AFTER)]


def fill_places(change: Change, seats: list[Seat]) -> None:
    """Give those who wait a place and a team, and deal every online player into a running game."""
    room = change.room
    game = room.game if room.is_playing else None
    dealt_in = game.participants.filter(user__in=[seat.user_id for seat in seats]) if game else ()
    participants = {each.user_id: each for each in dealt_in}
    eligible = _without_watchers(game, seats, participants) if game else seats
    is_open = room.late_join or game is None
    # Someone who stepped out of this game may always step back in.
    asking = [seat for seat in eligible if seat.role == Role.NEXT and not seat.sits_out]
    waiting = [seat for seat in asking if is_open or seat.user_id in participants]
    for seat in waiting[: room.format_rules.max_players - len(players_among(seats))]:
        seat.role = Role.PLAYER
        seat.save(update_fields=["role"])
        change.emit(RoomChanged())
    for seat in players_among(seats):
        # After a log-in, their seat and their part in the game can come from different teams.
        playing = participants.get(seat.user_id)
        team = playing.team if playing else team_for(room, seat)
        if team != seat.team:
            seat.team = team
            seat.save(update_fields=["team"])
            change.emit(RoomChanged())
    if game is None:
        return
    players = players_among(eligible)
    for seat in players:
        if (participant := participants.get(seat.user_id)) and participant.has_left:
            step_back_in(participant)
    if late := [s for s in players if s.is_online and s.user_id not in participants]:
        deal_in(game, late, change.now, dealt_in_before=game.participants.count())
        if game.is_sprint:
            game.is_sprint = False
            game.save(update_fields=["is_sprint"])


def _without_watchers(
    game: Game, seats: list[Seat], participants: dict[int, Participant]
) -> list[Seat]:
    """Whoever has watched another's board knows the deck, unless they had played it out first."""
    watched = [seat.watched_board_id for seat in seats if seat.watched_board_id]
    if not watched:
        return seats
    in_this_game = set(game.boards.filter(pk__in=watched).values_list("pk", flat=True))
    finishers = {user_id for user_id, each in participants.items() if each.has_cleared}
    return [s for s in seats if s.watched_board_id not in in_this_game or s.user_id in finishers]


def review_hosts(change: Change, seats: list[Seat]) -> None:
    """`seats` are those of the people who are present, in order of arrival."""
    room = change.room
    owner_id, host_id = policy_of(room).owner_and_host(seats)
    if owner_id != room.owner_id:
        room.owner_id = owner_id
        # Nobody would be left to unlock it.
        room.is_locked &= owner_id is not None or room.is_sealed
        change.emit(RoomChanged())
    if host_id != room.host_id:
        room.host_id = host_id
        change.emit(RoomChanged())


def deal_in(game: Game, seats: Iterable[Seat], now: datetime, *, dealt_in_before: int = 0) -> None:
    """Give each the board that the game's format has for them, dealing it if it is new."""
    boards = {board.number: board for board in game.boards.all()} if dealt_in_before else {}
    opening, participants = deal(game.rules, game.deck), []
    for position, seat in enumerate(seats, start=dealt_in_before):
        number = game.format_rules.board_of(position)
        if number not in boards:
            board = boards[number] = Board(game=game, number=number)
            board.table = opening
            board.save()
        participant = Participant(game=game, user=seat.user, board=boards[number], team=seat.team)
        participant.joined_ms = game.ms_at(game.paused_at or now)
        participant.is_starter = not dealt_in_before
        participant.is_entrant = participant.is_starter and seat.can_be_rated
        # A latecomer's hints wait for the next game, if this one counts for anything.
        gives_hints = seat.hand in HANDICAPS and HANDICAPS[seat.hand].hint_every_ms
        participant.hand = "" if gives_hints and not game.unranked_reason else seat.hand
        participants.append(participant)
    Participant.objects.bulk_create(participants)


def drop_passers_by(room: Room, participants: list[Participant]) -> list[Participant]:
    """Someone who came late or withdrew, never scored and has gone, was never in the game."""
    idle = [each for each in participants if not (each.is_starter or each.points)]
    if not idle:
        return participants
    online = room.seats.filter(is_online=True).values_list("user", flat=True)
    gone = [each for each in idle if each.has_left or each.user_id not in online]
    stayed = [each for each in participants if each not in gone]
    if not (gone and stayed):
        return participants
    Participant.objects.filter(pk__in=[each.pk for each in gone]).delete()
    return stayed


def step_out(game: Game, user_id: int, how: str) -> None:
    """Before the first move that is a withdrawal, which is free. A team still counts them."""
    participant = game.participants.filter(user=user_id, has_left=False).first()
    if participant is None:
        return
    if participant.has_cleared and how != Exit.EXPELLED:  # They have played to their end.
        how = ""
    participant.has_left, participant.exit = True, participant.exit or how
    if not participant.team and _is_unplayed(game):
        participant.is_starter = False
        participant.is_entrant &= not game.is_rated
    participant.save(update_fields=["has_left", "exit", "is_starter", "is_entrant"])


def step_back_in(participant: Participant) -> None:
    participant.has_left = False
    if participant.exit not in HOST_EXITS:
        participant.exit = ""
    participant.save(update_fields=["has_left", "exit"])


def review_stakes(change: Change) -> None:
    """Until the first move, a withdrawal can make a game casual."""
    game = change.room.game if change.room.is_playing else None
    if not (game and game.is_rated and _is_unplayed(game)):
        return
    if game.participants.filter(is_entrant=True).count() < 2:
        make_casual(change, game, CasualReason.WITHDRAWAL)


def _is_unplayed(game: Game) -> bool:
    return not Move.objects.filter(board__game=game).exists()


def make_casual(change: Change, game: Game, reason: str) -> None:
    if game.is_rated:
        game.casual_reason = reason
        game.save(update_fields=["casual_reason"])
        change.emit(RoomChanged())
