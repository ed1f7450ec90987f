"""A copy of a room in memory, and how events move it on. rooms.py reads it from the database."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from accounts.models import User
from accounts.models.users import distinct_colours
from games.core.events import (
    BoardWatched,
    CardTurned,
    ClaimScored,
    CountdownStarted,
    Event,
    MessagePosted,
    Update,
)
from games.core.policies import Panel
from games.core.queries.chat import RECENT, ChatLine
from games.engine import Cards
from games.engine.teams import TEAMS, Team
from games.models import (
    Board,
    Game,
    Participant,
    Result,
    Role,
    Room,
    Seat,
    Status,
)


class MoveLine(NamedTuple):
    number: int
    participant_id: int
    cards: Cards
    ms: int


class Solo(Protocol):
    """What games.solo says about a game with one player. Only its own templates read the rest."""

    @property
    def can_restart(self) -> bool: ...


@dataclass
class RoomState:
    """A room at its version, secrets and all.

    The room, its game and its first board are read together. In a room that never stands still the
    rest may be a little newer, which the next update puts right. Moves and chat are cut off.
    """

    room: Room
    seats: list[Seat]
    game: Game | None = None
    """The game on show. A finished one stays until the next start."""
    boards: list[Board] = field(default_factory=list)
    participants: dict[int, Participant] = field(default_factory=dict)
    """By user."""
    results: list[Result] = field(default_factory=list)
    """Best first."""
    moves: dict[int, list[MoveLine]] = field(default_factory=dict)
    """By board."""
    chat: tuple[ChatLine, ...] = ()
    ratings: dict[int, int] = field(default_factory=dict)
    """By user, in the room's mode, for those who have an account."""
    best_ms: int | None = None
    """The time to beat together, from before the game on show."""
    can_be_best: bool = False
    """Whether the game on show has ended with a time that can be the room's best."""
    solo: Solo | None = None
    """For a game with one player, when the history is read."""
    absent_owner: User | None = None
    """A club's room is an organiser's even while none is in it."""
    invitation_stamp: str = ""
    """In a club's room. It changes with the club's link, and gives nothing of the link away."""
    panel: Panel | None = None
    """What its policy shows between games."""
    match_score: list[Seat] = field(default_factory=list)
    """Best first, with those who have gone."""
    colours: dict[int, str] = field(default_factory=dict)
    """By user: the colour of their name in this room."""
    teams: dict[int, Team] = field(default_factory=dict)
    """By user: that of the running game, or else of the next. A leaver stays in the last."""

    def share_out_colours(self) -> None:
        """Those who began the game come first, so that no arrival or exit changes theirs.

        Someone in a team has its colour.
        """
        dealt_in = sorted(self.participants.values(), key=lambda each: each.pk)
        people = [
            *(each.user for each in dealt_in if each.is_starter),
            *(seat.user for seat in self.seats),
            *(each.user for each in dealt_in),
        ]
        self.colours = distinct_colours({user.pk: user.colour for user in people})
        self.teams = self._teams()
        self.colours |= {pk: team.colour for pk, team in self.teams.items()}

    def _teams(self) -> dict[int, Team]:
        seated = {seat.user_id: seat.team for seat in self.seats if seat.role == Role.PLAYER}
        dealt_in = {pk: each.team for pk, each in self.participants.items()}
        return {pk: TEAMS[number] for pk, number in (dealt_in | seated).items() if number}

    def apply(self, update: Update) -> bool:
        """Move on to the next version with no query, or say that the events aren't enough."""
        if not all(map(self._can_apply, update.events)):
            return False
        for event in update.events:
            match event:
                case ClaimScored():
                    self.add_move(event)
                case CardTurned():
                    participant = self.participants[event.user_id]
                    participant.turned = event.cards_up
                    participant.turned_at_move = participant.board.move_count
                case BoardWatched():
                    for seat in self.seats:
                        if seat.user_id == event.user_id:
                            seat.watched_board_id = event.board_id
                case MessagePosted():
                    line = ChatLine(**vars(event), room_version=update.version)
                    self.chat = (*self.chat, line)[-RECENT:]
                case CountdownStarted():
                    self.room.status = Status.COUNTDOWN
                    self.room.starts_at = datetime.fromtimestamp(event.starts_at, UTC)
                    self.game, self.participants, self.moves = None, {}, {}
                    self.boards, self.results, self.solo = [], [], None
                    self.share_out_colours()
        self._move_to(update)
        return True

    def _move_to(self, update: Update) -> None:
        self.room.version = update.version
        self.room.due_at = datetime.fromtimestamp(update.due_at, UTC) if update.due_at else None

    def _can_apply(self, event: Event) -> bool:
        if isinstance(event, ClaimScored | CardTurned):
            return event.user_id in self.participants
        if isinstance(event, CountdownStarted):  # The last game may have set a new time to beat.
            return not self.room.format_rules.is_cooperative
        return isinstance(event, MessagePosted | BoardWatched)

    def add_arrival(self, update: Update, seats: list[Seat], ratings: dict[int, int]) -> None:
        """The room may have been read with their seat taken already."""
        self.seats = list({seat.pk: seat for seat in (*self.seats, *seats)}.values())
        self.ratings |= ratings
        self.share_out_colours()
        self._move_to(update)

    def add_move(self, claim: ClaimScored) -> None:
        """A board may have been read with this move made already."""
        participant = self.participants[claim.user_id]
        board = participant.board
        if len(moves := self.moves.setdefault(board.pk, [])) < claim.number:
            moves.append(MoveLine(claim.number, participant.pk, claim.cards, claim.ms))
        if claim.number >= board.move_count:
            claim.apply_to(participant)
