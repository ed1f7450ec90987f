"""Reads what a room holds and shows."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import User
from games.engine import Card, Cards
from games.models import Game, Move, Role, Room, Score, Seat, Status
from games.queries.rooms import no_such_room


def present_seats(room: Room, *related: str) -> list[Seat]:
    """In order of arrival."""
    return list(room.seats.present().select_related(*related or [None]))


def scores_of(game: Game, *related: str) -> list[Score]:
    """Best first."""
    scores = game.scores.select_related(*related or [None])
    return sorted(scores, key=lambda score: (score.order, score.pk))


def moves_of(game: Game) -> list[Move]:
    return list(game.moves.all())


@dataclass(frozen=True)
class Player:
    """A line of the scoreboard. Someone who scored and then went has no seat."""

    user: User
    seat: Seat | None
    score: Score | None
    is_hidden: bool = False

    @property
    def points(self) -> int | None:
        if self.is_hidden:
            return None
        return self.score.points if self.score else 0

    @property
    def has_left(self) -> bool:
        return self.seat is None


class RoomState:
    """What a room shows at `room.version`, read part by part as it is needed.

    Only the room and its game are read together, so another part may be newer than the version.
    That is harmless for the parts that the next push replaces. The log is added to instead, so it
    is cut at the game's count of moves.
    """

    def __init__(self, room: Room, viewer_id: int | None = None) -> None:
        """While scores are hidden, only the viewer's shows. A push has no viewer."""
        self.room = room
        self.viewer_id = viewer_id
        # The game on show. A finished one stays until the next start.
        self.game = room.game if room.status in (Status.PLAYING, Status.FINISHED) else None

    @classmethod
    def load(cls, code: str, viewer_id: int | None = None) -> "RoomState":
        """One query reads the version and the table, so that they belong together."""
        room = Room.objects.select_related("game", "host").filter(code=code).first()
        if room is None:
            raise no_such_room()
        return cls(room, viewer_id)

    @property
    def is_paused(self) -> bool:
        return bool(self.game and self.game.paused_at)

    @property
    def board(self) -> tuple[Card | None, ...]:
        return self.board_for(self.viewer_id)

    def board_for(self, user_id: int | None) -> tuple[Card | None, ...]:
        """A card that lies face down for this person is None."""
        if self.game is None or self.is_paused:
            return ()
        if not self.is_face_down:
            return self.game.board
        up = (
            next((score.cards_up for score in self.scores if score.user_id == user_id), ())
            if user_id
            else ()
        )
        return tuple(card if card in up else None for card in self.game.board)

    @property
    def is_face_down(self) -> bool:
        return self.room.is_playing and self.room.rules.twist.face_down

    @property
    def previous(self) -> Cards:
        return self.game.previous if self.game and not self.is_paused else ()

    @property
    def cards_left(self) -> int:
        return self.game.cards_left if self.game else len(self.room.rules.deck)

    @cached_property
    def seats(self) -> list[Seat]:
        return present_seats(self.room, "user")

    @cached_property
    def scores(self) -> list[Score]:
        """Best first."""
        return scores_of(self.game, "user") if self.game else []

    @cached_property
    def players(self) -> list[Player]:
        """Best first, and then in order of arrival."""
        seats = {seat.user_id: seat for seat in self.seats if seat.role == Role.PLAYER}
        if self.room.is_hiding_scores:
            own = next((score for score in self.scores if score.user_id == self.viewer_id), None)
            return [
                Player(seat.user, seat, own)
                if pk == self.viewer_id
                else Player(seat.user, seat, None, is_hidden=True)
                for pk, seat in seats.items()
            ]
        scoring = [
            Player(score.user, seats.pop(score.user_id, None), score)
            for score in self.scores
            if score.points or score.user_id in seats
        ]
        return scoring + [Player(seat.user, seat, None) for seat in seats.values()]

    @property
    def watchers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role != Role.PLAYER]

    @cached_property
    def moves(self) -> list[Move]:
        """Newest first. A pause hides them, since in some modes their cards are still in play."""
        if self.game is None or self.is_paused:
            return []
        scores = {score.pk: score for score in self.scores}
        moves = moves_of(self.game)[: self.game.move_count]
        for move in moves:
            move.score = scores[move.score_id]
        return moves[::-1]

    @property
    def host(self) -> User | None:
        return next((seat.user for seat in self.seats if seat.user_id == self.room.host_id), None)
