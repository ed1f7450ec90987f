"""Who plays and who hosts. Actions call these inside a change, after moving people about."""

from django.conf import settings

from games.actions.changes import Change
from games.actions.computer_plans import plan_computer_moves
from games.models import Role, Room, Score, Seat
from games.push.rooms import Part
from games.queries.room_state import present_seats


def settle_lineup(change: Change) -> None:
    seats = present_seats(change.room)
    fill_places(change, seats)
    people = [seat for seat in seats if not seat.level]
    _review_host(change, people)
    _schedule_review(change, people)
    plan_computer_moves(change, seats)


def players_among(seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.role == Role.PLAYER]


def people_playing(seats: list[Seat]) -> list[Seat]:
    """A game goes on only for these."""
    return [seat for seat in players_among(seats) if not seat.level]


def fill_places(change: Change, seats: list[Seat]) -> None:
    """Seat those who are waiting to play, and deal every online player into a running game."""
    room = change.room
    scores = (
        {s.user_id: s for s in Score.objects.filter(game=room.game_id)} if room.is_playing else {}
    )
    is_open = room.late_join or not room.is_playing
    # Someone who stepped out of this game may always step back in.
    waiting = [s for s in seats if s.role == Role.NEXT and (is_open or s.user_id in scores)]
    for seat in waiting[: Room.MAX_PLAYERS - len(players_among(seats))]:
        seat.role = Role.PLAYER
        seat.save(update_fields=["role"])
        change.redraw(Part.PLAYERS)

    for seat in players_among(seats) if room.is_playing else ():
        score = scores.get(seat.user_id)
        if score is None and seat.is_online:
            Score.objects.create(game_id=room.game_id, user_id=seat.user_id)
        elif score and score.has_left:
            score.has_left = False
            score.save(update_fields=["has_left"])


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
        change.redraw(Part.STATE, Part.PLAYERS, Part.SETUP, Part.SWITCHES)


def _schedule_review(change: Change, seats: list[Seat]) -> None:
    """Note when the host's absence, or every player's, will have gone on too long."""
    room, players = change.room, players_among(seats)
    deadlines = [
        seat.last_seen + settings.HOST_REPLACED_AFTER
        for seat in seats
        if seat.user_id == room.host_id and not seat.is_online
    ]
    if room.is_playing and players and not any(seat.is_online for seat in players):
        deadlines.append(max(seat.last_seen for seat in players) + settings.ABANDONED_AFTER)
    review_at = min((deadline for deadline in deadlines if deadline > change.now), default=None)
    if review_at != room.review_at:
        room.review_at = review_at
        change.redraw(Part.STATE)
