"""Reads all that a room holds. What a viewer may see of it is for games.core.rendering to say."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, Protocol, cast

from django.db.models import F, Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import User
from accounts.models.users import distinct_colours
from accounts.refusals import Refused, missing
from games.core.events import (
    BoardWatched,
    CardTurned,
    ClaimScored,
    CountdownStarted,
    Event,
    GameEnded,
    GameStarted,
    MessagePosted,
    Update,
)
from games.core.policies import Panel, policy_of
from games.core.queries.chat import RECENT, ChatLine, recent_chat
from games.core.queries.games import best_time_together, can_be_best_together
from games.core.queries.matches import match_score
from games.core.signals import solo_requested
from games.engine import Cards
from games.engine.teams import TEAMS, Team
from games.models import (
    Board,
    Game,
    Move,
    Participant,
    Result,
    Role,
    Room,
    Seat,
    Statistics,
    Status,
)
from games.models.statistics import START_RATING

# A room that changes while it is read is read again, though not for ever.
READ_TRIES = 4


def no_such_room() -> Refused:
    return missing("no_such_room", gettext("There is no room with that code. Check it for a typo."))


def present_seats(room: Room) -> list[Seat]:
    """In order of arrival."""
    return list(room.seats.present().select_related("user"))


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


def load_room(code: str, *, with_history: bool = True) -> RoomState:
    """The history is the game's moves and the recent chat. It takes no lock."""
    for _ in range(READ_TRIES - 1):
        state = _read_room(code, with_history)
        is_restless = len(state.boards) > 1
        if is_restless or Room.objects.filter(code=code, version=state.room.version).exists():
            return state
    return _read_room(code, with_history)


def _read_room(code: str, with_history: bool) -> RoomState:
    room, boards = _room_and_boards(code)
    state = RoomState(room, present_seats(room), chat=recent_chat(room) if with_history else ())
    state.ratings, state.best_ms = _ratings(room, state.seats), best_time_together(room)
    state.match_score = match_score(room)
    if room.game and room.status in (Status.PLAYING, Status.FINISHED):
        _load_game(state, room.game, boards)
    if with_history and any(board.move_count for board in state.boards):
        rows = Move.objects.filter(board__in=boards).values_list("board", *MoveLine._fields)
        for board, *row in rows:
            if (move := MoveLine(*row)).number <= boards[board].move_count:
                state.moves.setdefault(board, []).append(move)
    if policy_of(room).has_member_list and all(
        seat.user_id != room.owner_id for seat in state.seats
    ):
        state.absent_owner = room.owner
    if policy_of(room).has_member_list and room.club:
        state.invitation_stamp = salted_hmac("invitation", room.club.invite_code).hexdigest()[:12]
    if with_history:
        _load_solo(state)
        _load_panel(state)
    state.share_out_colours()
    return state


def reload_room(earlier: RoomState, update: Update) -> RoomState:
    """The room after its next update. A game's start or end leaves most of it as it was."""
    if [type(event) for event in update.events] in ([GameStarted], [ClaimScored, GameEnded]):
        room, boards = _room_and_boards(earlier.room.code)
        if room.game and room.version == update.version:
            is_new = room.game.ended_at is None
            seats = earlier.seats if is_new else present_seats(room)
            state = RoomState(room, seats, moves={} if is_new else earlier.moves, chat=earlier.chat)
            state.ratings, state.best_ms = _ratings(room, seats), best_time_together(room)
            state.match_score = match_score(room)
            _load_game(state, room.game, boards)
            if isinstance(last_claim := update.events[0], ClaimScored):
                state.add_move(last_claim)
            state.absent_owner = earlier.absent_owner
            state.invitation_stamp = earlier.invitation_stamp
            _load_solo(state)
            _load_panel(state)
            state.share_out_colours()
            return state
    return load_room(earlier.room.code)


def read_arrival(room: Room, user_id: int) -> tuple[list[Seat], dict[int, int]]:
    """Their seat, unless they have gone again, and their rating."""
    seats = list(room.seats.present().filter(user=user_id).select_related("user"))
    return seats, _ratings(room, seats)


def _ratings(room: Room, seats: list[Seat]) -> dict[int, int]:
    ratings = {seat.user_id: START_RATING for seat in seats if seat.user.is_registered}
    if ratings:
        rows = Statistics.objects.filter(user__in=ratings, mode=room.mode)
        ratings |= dict(rows.values_list("user", "mu"))
    return {user_id: round(rating) for user_id, rating in ratings.items()}


def _load_game(state: RoomState, game: Game, boards: dict[int, Board]) -> None:
    state.game, state.boards = game, list(boards.values())
    people = {seat.user_id: seat.user for seat in state.seats}
    dealt_in = game.participants.filter(board__in=boards)
    # Any number may pass through a running game, and leave no mark on it.
    passed_by = Q(has_left=True, points=0, is_starter=False, is_entrant=False)
    participants = list(dealt_in if game.ended_at else dealt_in.exclude(passed_by))
    people |= User.objects.in_bulk({each.user_id for each in participants} - people.keys())
    for each in participants:
        each.board, each.user = boards[each.board_id], people[each.user_id]
        state.participants[each.user_id] = each
    if game.ended_at:
        state.can_be_best = can_be_best_together(state.room, game)
        by_pk = {each.pk: each for each in participants}
        state.results = list(Result.objects.filter(participant__in=by_pk).order_by("rank", "pk"))
        for result in state.results:
            result.participant = by_pk[result.pk]


def _load_panel(state: RoomState) -> None:
    if state.room.is_between_games:
        state.panel = policy_of(state.room).panel()


def _load_solo(state: RoomState) -> None:
    if len(state.participants) == 1 and not policy_of(state.room).is_scheduled:
        [participant] = state.participants.values()
        result = next(iter(state.results), None)
        for _, solo in solo_requested.send(Game, participant=participant, result=result):
            state.solo = cast("Solo", solo)


def _room_and_boards(code: str) -> tuple[Room, dict[int, Board]]:
    """One query reads the version and the first board, so that they belong together."""
    latest = Board.objects.filter(game__room__code=code, game__room__game=F("game"), number=0)
    # A room's first game may be dealt between the two queries.
    for _ in range(2):
        boards = list(latest.select_related("game__room"))
        if boards and (room := boards[0].game.room):
            game = room.game = boards[0].game
            if game.format_rules.has_own_boards:
                boards += game.boards.filter(number__gt=0).order_by("number")
            return room, {board.pk: board for board in boards}
        if room := Room.objects.filter(code=code, game=None).first():
            return room, {}
    raise no_such_room()
