"""Who is in a room, and how they stand."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from accounts.models import User
from accounts.names.generated import shown_name
from games.core.queries.room_state import RoomState
from games.engine.formats import Progress
from games.engine.handicaps import HANDICAPS, Handicap
from games.engine.teams import Team
from games.models import Participant, Role, Seat


class Person(NamedTuple):
    id: int
    username: str
    """As it is stored, for the API and for commands."""
    colour: str
    computer_level: int | None
    is_deleted: bool
    team: Team | None

    @classmethod
    def of(cls, user: User, state: RoomState) -> "Person":
        colour = state.colours.get(user.pk, user.colour)
        team = state.teams.get(user.pk)
        return cls(user.pk, user.username, colour, user.computer_level, not user.is_active, team)

    @property
    def name(self) -> str:
        """In the reader's language, if the site made it up."""
        return shown_name(self.username, is_computer=self.is_computer, is_deleted=self.is_deleted)

    @property
    def is_computer(self) -> bool:
        return self.computer_level is not None


class SeatView(NamedTuple):
    role: str
    is_online: bool
    wins: int
    rating: int | None
    """Only for those whom the game rates, or the next one would."""
    hand: Handicap | None = None
    leaves_after_game: bool = False
    sits_out: bool = False


class RosterLine(NamedTuple):
    person: Person
    seat: SeatView | None
    """None for someone who scored and then went."""
    points: int | None = 0
    """None while it is hidden."""
    last_move: int = 0
    order: tuple[float, ...] = ()
    """Sorts the best first."""
    since_ms: int = 0
    """What the clock showed when they last scored, or were dealt in."""
    percent: int = 0
    """How much of the deck they have cleared from a board of their own."""
    finish_ms: int | None = None
    cards_left: int | None = None
    """In the deck of that board."""
    is_late_for_team: bool = False
    """They joined a race after its start, so their team's average leaves them out."""

    @property
    def has_left(self) -> bool:
        return self.seat is None


LineOf: TypeAlias = Callable[[Participant, Person, SeatView | None], RosterLine]


def players(state: RoomState, ratings: dict[int, int], line_of: LineOf) -> tuple[RosterLine, ...]:
    seats = {seat.user_id: seat for seat in state.seats if seat.role == Role.PLAYER}
    game, lines = state.game, []
    # While scores are hidden, the order and the leavers would give them away.
    is_hidden = bool(game and game.is_hiding_scores)
    order = (game or state.room).format_rules.final_order
    if game and not is_hidden:
        for each in sorted(state.participants.values(), key=lambda p: (order(p.progress), p.pk)):
            if (seat := seats.pop(each.user_id, None)) or each.points:
                person = Person.of(each.user, state)
                lines.append(line_of(each, person, _seat(state, seat, ratings) if seat else None))
    # Those who haven't been dealt in take no place from anyone who has.
    points, last = None if is_hidden else 0, order(Progress(has_forfeited=not is_hidden))
    others = (
        RosterLine(Person.of(seat.user, state), _seat(state, seat, ratings), points, order=last)
        for seat in seats.values()
    )
    return (*lines, *others)


def spectators(state: RoomState, ratings: dict[int, int]) -> tuple[RosterLine, ...]:
    return tuple(
        RosterLine(Person.of(seat.user, state), _seat(state, seat, ratings))
        for seat in state.seats
        if seat.role != Role.PLAYER
    )


def asking_for_rematch(state: RoomState) -> tuple[Person, ...]:
    over = state.game.pk if state.game and state.game.ended_at else 0
    asking = (seat for seat in state.seats if seat.rematch_of == over and seat.role == Role.PLAYER)
    return tuple(Person.of(seat.user, state) for seat in asking)


def scored_line(participant: Participant, person: Person, seat: SeatView | None) -> RosterLine:
    return RosterLine(
        person,
        seat,
        participant.points,
        participant.last_move,
        order=participant.game.format_rules.final_order(participant.progress),
        since_ms=participant.searching_since_ms,
    )


def racer_line(participant: Participant, person: Person, seat: SeatView | None) -> RosterLine:
    line = scored_line(participant, person, seat)
    return line._replace(
        percent=_percent(participant),
        finish_ms=participant.finish_ms,
        cards_left=participant.board.cards_left,
        is_late_for_team=bool(participant.team) and not participant.is_starter,
    )


def _percent(participant: Participant) -> int:
    game, board = participant.game, participant.board
    if participant.has_cleared:
        return 100
    on_board = float(len(board.cards))
    if board.found:  # Its cards stay until the last claim, so each claim counts for a share.
        to_find = len(board.table.valid_claims())
        on_board *= to_find / (to_find + len(board.table.found))
    return int(100 - 100 * (board.cards_left + on_board) / len(game.deck))


def _seat(state: RoomState, seat: Seat, ratings: dict[int, int]) -> SeatView:
    playing = state.participants.get(seat.user_id) if state.room.is_playing else None
    hand = HANDICAPS.get((playing or seat).hand)
    rating = ratings.get(seat.user_id)
    return SeatView(
        seat.role, seat.is_online, seat.wins, rating, hand, seat.leaves_after_game, seat.sits_out
    )
