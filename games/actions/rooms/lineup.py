"""Who plays and who hosts. Actions call these inside a change, after moving people about."""

from django.conf import settings

from games.actions.changes import Change
from games.actions.play.participants import deal_in
from games.actions.rooms.due_times import schedule
from games.events import HostChanged, SeatChanged
from games.models import Role, Room, Seat
from games.queries.rooms import present_seats


def settle_lineup(change: Change, seats: list[Seat] | None = None) -> None:
    """A caller that has just read the room's present seats may pass them on."""
    seats = seats or present_seats(change.room)
    fill_places(change, seats)
    _review_host(change, [seat for seat in seats if seat.is_person])
    schedule(change, seats)


def players_among(seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.role == Role.PLAYER]


def people_playing(seats: list[Seat]) -> list[Seat]:
    """A game goes on only for these."""
    return [seat for seat in players_among(seats) if seat.is_person]


def fill_places(change: Change, seats: list[Seat]) -> None:
    """Seat those who are waiting to play, and deal every online player into a running game."""
    room = change.room
    game = room.game if room.is_playing else None
    participants = {each.user_id: each for each in game.participants.all()} if game else {}
    is_open = room.late_join or game is None
    # Someone who stepped out of this game may always step back in.
    waiting = [s for s in seats if s.role == Role.NEXT and (is_open or s.user_id in participants)]
    for seat in waiting[: Room.MAX_PLAYERS - len(players_among(seats))]:
        seat.role = Role.PLAYER
        seat.save(update_fields=["role"])
        change.emit(SeatChanged(seat.user_id))
    if game is None:
        return
    players = players_among(seats)
    for seat in players:
        if (participant := participants.get(seat.user_id)) and participant.has_left:
            participant.has_left = False
            participant.save(update_fields=["has_left"])
    if late := [s.user for s in players if s.is_online and s.user_id not in participants]:
        deal_in(game, late, dealt_in_before=len(participants))


def _review_host(change: Change, seats: list[Seat]) -> None:
    """Pass the room on if its host has left, or has been offline for too long."""
    room = change.room
    host = next((seat for seat in seats if seat.user_id == room.host_id), None)
    if host and change.now < host.last_seen + settings.HOST_REPLACED_AFTER:
        return
    # Someone who waits to play can host, so as to end a deserted game.
    candidates = players_among(seats) + [seat for seat in seats if seat.role == Role.NEXT]
    online = [seat for seat in candidates if seat.is_online]
    # An absent host is no worse than an absent player.
    successor = next(iter(online or ([host] if host else candidates)), None)
    host_id = successor.user_id if successor else None
    if host_id != room.host_id:
        room.host_id = host_id
        # Nobody would be left to unlock it.
        room.is_locked &= host_id is not None or room.is_sealed
        change.emit(HostChanged(host_id))
