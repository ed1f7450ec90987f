"""What a room's game is played for: ratings, or a match."""

from datetime import timedelta
from typing import NamedTuple

from accounts.lazy_text import StrOrPromise
from games.core.queries.matches import match_winner
from games.core.queries.room_state import RoomState
from games.core.queries.stakes import STALLED_AFTER, next_casual_reasons, next_players
from games.core.rendering.scores import Person
from games.models import CasualReason

MOST_IN_MATCH_SCORE = 4


class StakesView(NamedTuple):
    """Of the running game, or else of the next."""

    casual_reasons: tuple[CasualReason, ...] = ()
    """The main one first."""
    has_hints: bool = False
    last_rated_id: int | None = None
    """The one rated player who is online, if all the others have gone."""

    @property
    def is_rated(self) -> bool:
        return not self.casual_reasons

    @property
    def casual_because(self) -> StrOrPromise:
        return self.casual_reasons[0].label if self.casual_reasons else ""

    @property
    def lacks_players(self) -> bool:
        """Whether more players with accounts are all that it needs to be rated."""
        return self.casual_reasons == (CasualReason.TOO_FEW,)

    @property
    def can_be_rated(self) -> bool:
        """Whether it would be rated if the host chose that, and enough players came."""
        passing = {CasualReason.CHOSEN, CasualReason.PRACTICE, CasualReason.TOO_FEW}
        return passing.issuperset(self.casual_reasons)

    @property
    def choice(self) -> str:
        """Which of Rated, Casual and With hints the settings show as chosen."""
        if self.has_hints:
            return "hints"
        return "rated" if self.is_rated or self.lacks_players else "casual"

    @property
    def stalled_after_ms(self) -> int:
        return STALLED_AFTER // timedelta(milliseconds=1)


class MatchLine(NamedTuple):
    person: Person
    wins: int


class MatchView(NamedTuple):
    first_to: int = 0
    is_on: bool = False
    score: tuple[MatchLine, ...] = ()
    """Best first. It is empty until the match begins."""
    winner: Person | None = None

    @property
    def leaders(self) -> tuple[MatchLine, ...]:
        """As many as a page has space for. In a larger match, only those who have won a game."""
        if len(self.score) <= MOST_IN_MATCH_SCORE:
            return self.score
        return tuple(line for line in self.score[:MOST_IN_MATCH_SCORE] if line.wins)


def stakes_view(state: RoomState) -> tuple[StakesView, dict[int, int]]:
    """With the ratings that are at stake, by user."""
    game = state.game if state.room.is_playing else None
    reasons = [game.casual_reason] if game else next_casual_reasons(state.room, state.seats)
    if any(reasons):
        return StakesView(tuple(map(CasualReason, reasons)), state.room.is_practice), {}
    online = {seat.user_id for seat in next_players(state.seats) if game or seat.can_be_rated}
    rated = {pk for pk, each in state.participants.items() if each.is_entrant} if game else online
    last_id = min(there) if game and len(there := rated & online) == 1 else None
    ratings = {pk: state.ratings[pk] for pk in rated & state.ratings.keys()}
    return StakesView(last_rated_id=last_id), ratings


def match_view(state: RoomState) -> MatchView:
    room, seats = state.room, state.match_score
    winner = None if room.is_match_on else match_winner(room, seats)
    if not (room.is_match_on or winner):
        return MatchView(room.first_to)
    score = tuple(MatchLine(Person.of(seat.user, state), seat.wins) for seat in seats)
    return MatchView(room.first_to, room.is_match_on, score, score[0].person if winner else None)
