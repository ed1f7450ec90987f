"""A match: games between the same players, until one of them has `first_to` wins.

Everyone else sits out until it is over. Other actions call these inside a change, and then settle
the lineup.
"""

from django.conf import settings

from games.core.actions.changes import Change
from games.core.events import RoomChanged
from games.core.queries.matches import match_score, match_winner
from games.models import Role, Room, Seat


def begin_match_if_due(change: Change, players: list[Seat]) -> None:
    """A game is about to start. `players` are those for whom it can count."""
    room = change.room
    if not room.first_to or room.is_match_on:
        return
    _clear_score(change)
    room.is_match_on = _are_rivals(players)
    if room.is_match_on:
        _close_table(room, players)


def review_match(change: Change) -> None:
    """A game has ended, or a moderator's ruling has given or taken a win."""
    room = change.room
    score, was_on = match_score(room), room.is_match_on
    room.is_match_on = (was_on or _are_rivals(score)) and not match_winner(room, score)
    if not room.is_match_on:
        room.seats.filter(sits_out=True).update(sits_out=False)
    elif not was_on:  # A latecomer has made it a match, or a ruling has reopened it.
        _close_table(room, score)


def review_first_to(change: Change) -> None:
    """The host has changed it. A match goes on if nobody has that many wins yet."""
    room = change.room
    if not room.is_match_on:
        _clear_score(change)
    elif room.seats.filter(wins__gte=room.first_to).exists():
        _call_off(change)


def call_off_if_deserted(change: Change, seats: list[Seat]) -> None:
    """When only those who sit out are left, they have nothing to wait for.

    An owner keeps a seat however long they are gone, but nobody waits that long for them.
    """
    people = [s for s in seats if s.is_person and not s.is_away_for(settings.ABANDONED_AFTER)]
    if people and change.room.is_between_games and all(seat.sits_out for seat in people):
        _call_off(change)
        for seat in seats:
            seat.sits_out = False


def _are_rivals(seats: list[Seat]) -> bool:
    """A computer that only fills in until someone comes must keep nobody out."""
    return sum(not seat.is_stopgap for seat in seats) > 1


def _close_table(room: Room, players: list[Seat]) -> None:
    """Everyone else sits out, even a player who is offline."""
    others = room.seats.present().people().exclude(pk__in=[seat.pk for seat in players])
    others.update(sits_out=True)
    others.players().update(role=Role.NEXT)


def _call_off(change: Change) -> None:
    if change.room.is_match_on:
        _clear_score(change)
    change.room.is_match_on = False
    change.room.seats.filter(sits_out=True).update(sits_out=False)
    change.emit(RoomChanged())


def _clear_score(change: Change) -> None:
    change.room.wins_since = change.now
    change.room.seats.filter(wins__gt=0).update(wins=0)
    change.emit(RoomChanged())
