"""Reads all that a room holds. What a viewer may see of it is for games.core.rendering to say."""

from typing import cast

from django.db.models import F, Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import User
from accounts.refusals import Refused, missing
from games.core.events import (
    ClaimScored,
    GameEnded,
    GameStarted,
    Update,
)
from games.core.policies import policy_of
from games.core.queries.chat import recent_chat
from games.core.queries.games import best_time_together, can_be_best_together
from games.core.queries.matches import match_score
from games.core.queries.room_state import MoveLine, RoomState, Solo
from games.core.signals import solo_requested
from games.models import (
    Board,
    Game,
    Move,
    Result,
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
