"""Whether a game is rated, and for whom. docs/records.md gives the rule."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import CasualReason, Participant, Role, Room, Seat
from games.queries.games import participants_of


def next_players(seats: Iterable[Seat]) -> list[Seat]:
    """Those who would be dealt in now."""
    return [seat for seat in seats if seat.role == Role.PLAYER and seat.is_online]


def next_casual_reason(room: Room, seats: Iterable[Seat]) -> str:
    """Why a game that was dealt now would be casual, or nothing if it would be rated."""
    players = next_players(seats)
    entrant_ids = {seat.user_id for seat in players if seat.can_be_rated}
    has_program = any(seat.is_program for seat in players)
    reasons = {
        CasualReason.TOURNAMENT: room.runs_itself,
        CasualReason.CLASS: room.is_in_class,
        CasualReason.PRACTICE: room.is_practice,
        CasualReason.TOGETHER: room.format_rules.is_cooperative,
        CasualReason.HAND: any(seat.hand for seat in players),
        CasualReason.CHOSEN: room.is_casual,
        CasualReason.COMPUTER: not all(seat.is_person for seat in players),
        CasualReason.PROGRAM: has_program and not room.format_rules.has_own_boards,
        CasualReason.TOO_FEW: len(entrant_ids) < 2,
        CasualReason.HOST: room.host_id not in entrant_ids,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def rated_participations(user: User) -> QuerySet[Participant]:
    """Someone's parts in the running games that will rate them."""
    return user.participations.filter(game__ended_at=None, game__casual_reason="", is_entrant=True)


def goes_on_without(room: Room, user_id: int) -> bool:
    """Whether another person who has been dealt into the room's game is still playing it."""
    recently = timezone.now() - settings.ABANDONED_AFTER
    others = room.seats.players().people().exclude(user=user_id)
    return others.filter(last_seen__gt=recently, user__participations__game=room.game_id).exists()


@dataclass(frozen=True)
class Stakes:
    """The ratings that a room's game has put at stake. There are none until its first move."""

    rated: dict[int, Participant]
    """By user, best first."""
    still_there: set[int]
    """The rated players who have neither left nor been offline for long."""

    @classmethod
    def of(cls, room: Room) -> "Stakes":
        game = room.game if room.is_playing else None
        is_at_stake = game and game.is_rated and not game.is_out_of_time(timezone.now())
        everyone = participants_of(game) if game and is_at_stake else []
        if not any(each.points for each in everyone):
            return cls({}, set())
        rated = {each.user_id: each for each in everyone if each.is_entrant}
        seats = room.seats.players().filter(user__in=rated)
        there = {seat.user_id for seat in seats if not seat.is_away_for(settings.DESERTED_AFTER)}
        return cls(rated, there)

    def has_rivals(self, user_id: int) -> bool:
        """Whether any rated player but this person is still there."""
        return bool(self.still_there - {user_id})

    def is_last_there(self, user_id: int) -> bool:
        is_playing = user_id in self.rated and not self.rated[user_id].has_left
        return is_playing and not self.has_rivals(user_id)

    def is_leading(self, user_id: int) -> bool:
        best = next(iter(self.rated.values()), None)
        return bool(best and best.user_id == user_id and best.points and not best.exit)
