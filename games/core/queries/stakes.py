"""Whether a game is rated, for whom, and who may end it. docs/records.md gives the rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.core.policies import policy_of
from games.models import CasualReason, Participant, Role, Room, Seat

STALLED_AFTER = timedelta(minutes=5)


def next_players(seats: Iterable[Seat]) -> list[Seat]:
    """Those who would be dealt in now."""
    return [seat for seat in seats if seat.role == Role.PLAYER and seat.is_online]


def next_casual_reason(room: Room, seats: Iterable[Seat]) -> str:
    """Why a game that was dealt now would be casual, or nothing if it would be rated."""
    return next(iter(next_casual_reasons(room, seats)), "")


def next_casual_reasons(room: Room, seats: Iterable[Seat]) -> list[str]:
    """Every such reason, with the main one first."""
    if reason := policy_of(room).casual_reason:
        return [reason]
    players = next_players(seats)
    entrant_ids = {seat.user_id for seat in players if seat.can_be_rated}
    has_program = any(seat.is_program for seat in players)
    reasons = {
        CasualReason.DECK: bool(room.chosen_deck),
        CasualReason.CLASS: room.is_in_class,
        CasualReason.PRACTICE: room.is_practice,
        CasualReason.TOGETHER: room.format_rules.is_cooperative,
        CasualReason.TEAMS: bool(room.teams),
        CasualReason.HAND: any(seat.hand for seat in players),
        CasualReason.CHOSEN: room.is_casual,
        CasualReason.COMPUTER: not all(seat.is_person for seat in players),
        CasualReason.PROGRAM: has_program and not room.format_rules.has_own_boards,
        CasualReason.TOO_FEW: len(entrant_ids) < 2,
    }
    return [reason for reason, holds in reasons.items() if holds]


def rated_participations(user: User) -> QuerySet[Participant]:
    """Someone's parts in the running games that will rate them."""
    return user.participations.filter(game__ended_at=None, game__casual_reason="", is_entrant=True)


def goes_on_without(room: Room, user_id: int) -> bool:
    """Whether another person who has been dealt into the room's game is still playing it."""
    recently = timezone.now() - settings.ABANDONED_AFTER
    others = room.seats.players().people().exclude(user=user_id)
    return others.filter(last_seen__gt=recently, user__participations__game=room.game_id).exists()


def still_there(room: Room) -> set[int]:
    """The players who have neither left nor been offline for long."""
    recently = timezone.now() - settings.DESERTED_AFTER
    return set(room.seats.players().filter(last_seen__gt=recently).values_list("user", flat=True))


@dataclass(frozen=True)
class Stakes:
    """The ratings that a room's game has put at stake. There are none until its first move."""

    rated: set[int] = field(default_factory=set)
    playing: set[int] = field(default_factory=set)
    """Everyone who has been dealt in and hasn't left, rated or not."""
    rated_and_there: set[int] = field(default_factory=set)
    is_stalled: bool = False
    """Whether nobody has scored for a long time."""

    @classmethod
    def of(cls, room: Room) -> "Stakes":
        game, now = room.game if room.is_playing else None, timezone.now()
        if not (game and game.is_rated) or game.is_out_of_time(now):
            return cls()
        everyone = list(game.participants.all())
        if not any(each.points for each in everyone):
            return cls()
        rated = {each.user_id for each in everyone if each.is_entrant}
        playing = {each.user_id for each in everyone if not each.has_left}
        last_set = game.started_at + timedelta(milliseconds=max(p.last_move_ms for p in everyone))
        is_stalled = now - max(last_set, room.outage_ended_at or last_set) >= STALLED_AFTER
        return cls(rated, playing, rated & still_there(room), is_stalled)

    def has_rivals(self, user_id: int) -> bool:
        """Whether any rated player but this person is still there."""
        return bool(self.rated_and_there - {user_id})

    def bars_ending(self, user_id: int) -> bool:
        """Whether this person must let the game go on, even if they are its host."""
        return self.has_rivals(user_id) and not self.is_stalled

    def lets_player_end(self, user_id: int) -> bool:
        """Whether this person may end the game without being its host."""
        is_last_there = user_id in self.rated and not self.has_rivals(user_id)
        return user_id in self.playing and (is_last_there or self.is_stalled)

    def delays_removal(self, seat: Seat, remover_id: int) -> bool:
        """Someone who has been put out of the game already gets no way back by this."""
        return seat.user_id in self.rated and self.has_rivals(remover_id) and not seat.is_shut_out
