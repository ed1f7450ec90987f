"""The one place that decides what a viewer may see of a room.

- While scores are hidden, a player sees only their own, and the log names no finder.
- A card that lies face down shows only to the player who has turned it.
- A pause hides the board, and the log too, since in some modes its cards are still in play.
- Nobody sees an undealt card, or the chat of someone whom they block.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from games.models import Board, Game, Participant, Role, Seat
from games.models.options import OPTIONS
from games.queries.chat import ChatLine
from games.queries.rooms import RoomState
from games.queries.viewers import Viewer
from games.rendering.rooms.results import ending_view, stakes_view
from games.rendering.rooms.view import (
    FoundView,
    GameView,
    LogEntry,
    Person,
    RoomView,
    RosterLine,
    SeatView,
    TableView,
)


class RoomViews:
    """One version of a room: the view that anyone may have, and those of players with secrets."""

    def __init__(self, state: RoomState) -> None:
        self.public = _public_view(state)
        self._face_down = state.boards[0].cards if self.public.table.is_face_down else ()
        self._own = {
            user_id: _own_view(self.public, participant)
            for user_id, participant in state.participants.items()
            if state.game and _has_secrets(state.game, participant)
        }

    def of(self, user_id: int | None) -> RoomView:
        """Everyone who sees the same gets the same object, so that it is rendered once."""
        return self._own.get(user_id or 0, self.public)

    def places_changed_since(self, before: "RoomViews") -> dict[str, object]:
        """Which face-down places were taken, and which cards moved: what a real table shows."""
        if not (before._face_down and self._face_down):
            return {}
        now = {card: place for place, card in enumerate(self._face_down)}
        moves = [(place, now.get(card)) for place, card in enumerate(before._face_down)]
        return {
            "taken": [old for old, new in moves if new is None],
            "moved": [(old, new) for old, new in moves if new not in (old, None)],
        }


class RoomChange(NamedTuple):
    """What sockets have, or None if they need the whole room, and what they should have."""

    before: RoomViews | None
    after: RoomViews
    is_chat_edited: bool = False
    announcement: str = ""

    def is_news_to(self, viewer: Viewer) -> bool:
        """A room that was read again may be as it was, or differ only in someone's secrets."""
        user_id = viewer.user_id
        return self.before is None or vars(self.before.of(user_id)) != vars(self.after.of(user_id))


def visible_chat(viewer: Viewer, lines: Iterable[ChatLine]) -> list[ChatLine]:
    return [line for line in lines if line.author_id not in viewer.blocked]


def _has_secrets(game: Game, participant: Participant) -> bool:
    return not participant.has_left and (game.is_hiding_scores or bool(participant.cards_up))


def _own_view(public: RoomView, me: Participant) -> RoomView:
    players = tuple(
        line._replace(points=me.points, last_move=me.last_move)
        if line.person.id == me.user_id
        else line
        for line in public.players
    )
    table = public.table
    if table.is_face_down and table.board:
        table = table._replace(board=tuple(c if c in me.cards_up else None for c in me.board.cards))
    return replace(public, players=players, table=table)


def _public_view(state: RoomState) -> RoomView:
    room, game = state.room, state.game
    people = {seat.user_id: seat.user for seat in state.seats}
    owner, host = people.get(room.owner_id or 0), people.get(room.host_id or 0)
    stakes, ratings = stakes_view(state)
    view = RoomView(
        code=room.code,
        name=room.name,
        version=room.version,
        visibility=room.visibility,
        status=room.status,
        starts_at=room.starts_at,
        options={name: getattr(room, name) for name in OPTIONS},
        rules=room.rules,
        owner=Person.of(owner) if owner else None,
        host=Person.of(host) if host else None,
        stakes=stakes,
        latest_game=room.game.slug if room.game else None,
        is_rematch=room.game is not None,
        players=_players(state, ratings),
        spectators=tuple(
            RosterLine(Person.of(seat.user), _seat(seat, ratings))
            for seat in state.seats
            if seat.role != Role.PLAYER
        ),
        chat=state.chat,
        cards_left=state.boards[0].cards_left if game else len(room.rules.deck),
        game_rules=(game or room).rules,
        game=GameView(game.slug, game.started_at, game.paused_at, game.policy) if game else None,
    )
    if game is None:
        return view
    board = state.boards[0]
    if game.paused_at:
        return replace(view, table=TableView(move_count=board.move_count))
    return replace(
        view,
        table=_table(game, board),
        found=_found(game, board),
        log=_log(game, state),
        ending=ending_view(game, state) if game.ended_at else None,
    )


def _players(state: RoomState, ratings: dict[int, int]) -> tuple[RosterLine, ...]:
    seats = {seat.user_id: seat for seat in state.seats if seat.role == Role.PLAYER}
    game, lines = state.game, []
    # While scores are hidden, the order and the leavers would give them away.
    is_hidden = bool(game and game.is_hiding_scores)
    if game and not is_hidden:
        order = game.format_rules.final_order if game.ended_at else game.format_rules.order
        for each in sorted(state.participants.values(), key=lambda p: (order(p.progress), p.pk)):
            if (seat := seats.pop(each.user_id, None)) or each.points:
                shown = _seat(seat, ratings) if seat else None
                lines.append(RosterLine(Person.of(each.user), shown, each.points, each.last_move))
    points = None if is_hidden else 0
    others = (RosterLine(Person.of(s.user), _seat(s, ratings), points) for s in seats.values())
    return (*lines, *others)


def _table(game: Game, board: Board) -> TableView:
    is_face_down = game.rules.twist.face_down and game.ended_at is None
    cards = (None,) * len(board.cards) if is_face_down else board.cards
    return TableView(cards, board.previous, board.move_count, is_face_down)


def _found(game: Game, board: Board) -> FoundView | None:
    if not (game.rules.twist.find_all and board.cards):
        return None
    return FoundView(board.table.found[::-1], len(board.table.valid_claims()))


def _log(game: Game, state: RoomState) -> tuple[LogEntry, ...]:
    named = () if game.is_hiding_scores else state.participants.values()
    finders = {participant.pk: Person.of(participant.user) for participant in named}
    return tuple(
        LogEntry(move.number, finders.get(move.participant_id), move.cards, move.ms)
        for move in state.moves
    )


def _seat(seat: Seat, ratings: dict[int, int]) -> SeatView:
    return SeatView(seat.role, seat.is_online, seat.wins, ratings.get(seat.user_id))
