"""The one place that decides what a viewer may see of a room.

- While scores are hidden, a player sees only their own, nobody sees a team's, and a shared log
  names no finder.
- A card that lies face down shows only to the player who has turned it, and to their watchers.
- A pause hides the board, and the log too, since in some modes its cards are still in play.
- In a race each sees their own board, or the one that they have been allowed to watch.
- Nobody sees an undealt card, but a player on a board of their own is sent the next deal.
- Nobody sees the chat of someone whom they block.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from accounts.names.alphabet import alphabetical
from games.core.queries.chat import ChatLine
from games.core.queries.games import is_racing, why_not_watch
from games.core.queries.room_state import RoomState
from games.core.queries.sockets import Viewer
from games.core.rendering import scores
from games.core.rendering.endings import ending_view
from games.core.rendering.scores import Person
from games.core.rendering.stakes import match_view, stakes_view
from games.core.rendering.teams import team_scores
from games.core.rendering.view import (
    FoundView,
    GameView,
    LogEntry,
    NextDeals,
    RoomView,
    TableView,
    TogetherView,
    WatchView,
)
from games.engine import Cards
from games.models import Board, Game, Participant, Room, Status
from games.models.options import OPTIONS


class BoardView(NamedTuple):
    table: TableView
    cards_left: int
    found: FoundView | None = None
    log: tuple[LogEntry, ...] = ()
    face_down: Cards = ()
    """This never reaches a viewer."""

    def shown_in(self, view: RoomView) -> RoomView:
        return replace(
            view, table=self.table, cards_left=self.cards_left, found=self.found, log=self.log
        )


class RoomViews:
    """One version of a room: the view that anyone may have, and those of players with secrets.

    By itself it shows a room with no game. A subclass adds the shared board, or everyone's own.
    """

    def __init__(self, state: RoomState) -> None:
        self.public = _public_view(state, scores.scored_line)
        self._own: dict[int, RoomView] = {}

    def of(self, user_id: int | None) -> RoomView:
        """Everyone who sees the same gets the same object, so that it is rendered once."""
        return self._own.get(user_id or 0, self.public)

    def places_changed_since(self, before: "RoomViews", user_id: int | None) -> dict[str, object]:
        """Which face-down places were taken, and which cards moved: what a real table shows."""
        old_cards, new_cards = before._face_down(user_id), self._face_down(user_id)
        if not (old_cards and new_cards):
            return {}
        now = {card: place for place, card in enumerate(new_cards)}
        moves = [(place, now.get(card)) for place, card in enumerate(old_cards)]
        return {
            "taken": [old for old, new in moves if new is None],
            "moved": [(old, new) for old, new in moves if new not in (old, None)],
        }

    def _face_down(self, user_id: int | None) -> Cards:
        return ()

    @cached_property
    def _places(self) -> dict[int, int]:
        return {line.person.id: place for place, line in enumerate(self.public.players)}

    def _with_own_line(self, view: RoomView, me: Participant, line_of: scores.LineOf) -> RoomView:
        if (place := self._places.get(me.user_id)) is None:
            return view
        players = view.players
        line = line_of(me, players[place].person, players[place].seat)
        return replace(view, players=(*players[:place], line, *players[place + 1 :]), me=line)


class SharedBoardViews(RoomViews):
    """Everyone sees the one board. Only hidden scores, turned cards and the next deal differ."""

    def __init__(self, state: RoomState, game: Game) -> None:
        super().__init__(state)
        self._board = _board_view(state, state.boards[0], names_finders=not game.is_hiding_scores)
        self.public = self._board.shown_in(self.public)
        is_alone = len(state.participants) == 1
        for user_id, me in state.participants.items():
            if not me.has_left and (game.is_hiding_scores or me.cards_up or is_alone):
                view = self._with_own_line(self.public, me, scores.scored_line)
                next_deals = _next_deals(me) if is_alone else None
                self._own[user_id] = replace(view, table=_turned(view, me), next_deals=next_deals)

    def _face_down(self, user_id: int | None) -> Cards:
        return self._board.face_down


class OwnBoardsViews(RoomViews):
    """A race. Each racer sees their own board, and anyone else sees the one that they watch."""

    def __init__(self, state: RoomState, game: Game, boards: dict[int, BoardView]) -> None:
        self.public = replace(_public_view(state, scores.racer_line), watch=_watch(game, state))
        self._game, self._boards = game, boards
        self._followed = _followed_by(game, state)
        self._own = {user_id: self._own_view(state, user_id) for user_id in self._followed}

    def after_move(self, state: RoomState, mover_id: int) -> "OwnBoardsViews":
        """Only those who see the mover's board learn of it, however many others there are."""
        board, views = state.participants[mover_id].board, copy(self)
        views._boards = self._boards | {board.pk: _board_view(state, board)}
        audience = (pk for pk, each in self._followed.items() if each.board_id == board.pk)
        views._own = self._own | {user_id: views._own_view(state, user_id) for user_id in audience}
        return views

    def with_progress(self, state: RoomState) -> "OwnBoardsViews":
        """Everyone learns how the others stand, after any number of `after_move`."""
        return OwnBoardsViews(state, self._game, self._boards)

    def _face_down(self, user_id: int | None) -> Cards:
        followed = self._followed.get(user_id or 0)
        return self._boards[followed.board_id].face_down if followed else ()

    def _own_view(self, state: RoomState, user_id: int) -> RoomView:
        followed, me = self._followed[user_id], state.participants.get(user_id)
        view = self._boards[followed.board_id].shown_in(self.public)
        watch = None
        if view.watch and not is_racing(me):
            chosen = None if followed is me else Person.of(followed.user, state)
            watch = view.watch._replace(why_not=why_not_watch(self._game, me), chosen=chosen)
            if me:
                watch = watch._replace(finish_ms=me.finish_ms, place=_place_of_finisher(state, me))
        return replace(
            self._with_own_line(view, me, scores.racer_line) if me else view,
            version=state.room.version,
            table=_turned(view, followed),
            watch=watch,
            next_deals=_next_deals(me) if me else None,
        )


def room_views(state: RoomState) -> RoomViews:
    if (game := state.game) is None:
        return RoomViews(state)
    if game.format_rules.has_own_boards:
        boards = {board.pk: _board_view(state, board) for board in state.boards}
        return OwnBoardsViews(state, game, boards)
    return SharedBoardViews(state, game)


class RoomChange(NamedTuple):
    """What sockets have, or None if they need the whole room, and what they should have."""

    before: RoomViews | None
    after: RoomViews
    is_chat_edited: bool = False
    announcement: str = ""

    def is_news_to(self, viewer: Viewer) -> bool:
        """A room that was read again may be as it was, or differ only in someone's secrets."""
        if self.before is None:
            return True
        before, after = self.before.of(viewer.user_id), self.after.of(viewer.user_id)
        return before is not after and vars(before) != vars(after)


def visible_chat(viewer: Viewer, lines: Iterable[ChatLine]) -> list[ChatLine]:
    return [line for line in lines if line.author_id not in viewer.blocked]


def _followed_by(game: Game, state: RoomState) -> dict[int, Participant]:
    """For each user who sees a board in a race, the participant whose board that is."""
    everyone = state.participants
    followed = {pk: each for pk, each in everyone.items() if each.has_cleared or not each.has_left}
    by_board = {} if game.ended_at else {each.board_id: each for each in everyone.values()}
    for seat in state.seats:
        watched = by_board.get(seat.watched_board_id or 0)
        if watched and not is_racing(everyone.get(seat.user_id)):
            followed[seat.user_id] = watched
    return followed


def _turned(view: RoomView, player: Participant) -> TableView:
    """The view's table, with the cards that this player has turned up."""
    if not (view.table.is_face_down and (up := player.cards_up)):
        return view.table
    return view.table._replace(board=tuple(c if c in up else None for c in player.board.cards))


def _next_deals(me: Participant) -> NextDeals | None:
    """For a player who has a board to themselves."""
    is_playing = is_racing(me) and not (me.game.paused_at or me.game.ended_at)
    return NextDeals.on(me.board.table) if is_playing else None


def _public_view(state: RoomState, line_of: scores.LineOf) -> RoomView:
    """With no board."""
    room, game = state.room, state.game
    people = {seat.user_id: seat.user for seat in state.seats}
    if state.absent_owner:
        people[state.absent_owner.pk] = state.absent_owner
    owner, host = people.get(room.owner_id or 0), people.get(room.host_id or 0)
    stakes, ratings = stakes_view(state)
    return RoomView(
        code=room.code,
        name=room.name,
        version=room.version,
        visibility=room.visibility,
        status=Status.COUNTDOWN if room.awaits_player else room.status,
        starts_at=room.starts_at,
        options={name: getattr(room, name) for name in OPTIONS},
        rules=room.rules,
        owner=Person.of(owner, state) if owner else None,
        host=Person.of(host, state) if host else None,
        stakes=stakes,
        latest_game=room.game.slug if room.game else None,
        has_chosen_deck=game.has_chosen_deck if game else bool(room.chosen_deck),
        is_rematch=room.game is not None,
        is_solo=room.is_solo,
        is_sprint=game.is_sprint
        if game and room.is_playing
        else room.is_solo and room.has_sprint_options,
        rematch=scores.asking_for_rematch(state),
        players=scores.players(state, ratings, line_of),
        spectators=scores.spectators(state, ratings),
        chat=tuple(_in_room_colour(line, state) for line in state.chat),
        cards_left=len(game.deck if game else room.chosen_deck or room.rules.deck),
        game_rules=(game or room).rules,
        together=_together(state),
        team_scores=team_scores(state),
        match=match_view(state),
        panel=state.panel,
        is_closed=room.closed_at is not None,
        is_in_class=room.is_in_class,
        invitation_stamp=state.invitation_stamp,
        game=_game_view(game, room) if game else None,
        solo=state.solo,
        ending=ending_view(game, state) if game and game.ended_at else None,
    )


def _in_room_colour(line: ChatLine, state: RoomState) -> ChatLine:
    colour = state.colours.get(line.author_id, line.colour)
    return line if colour == line.colour else line._replace(colour=colour)


def _game_view(game: Game, room: Room) -> GameView:
    paused_at = None if room.awaits_player else game.paused_at
    clock = game.started_at, paused_at, game.ends_at
    return GameView(game.slug, *clock, game.policy, game.round, game.most_claims)


def _together(state: RoomState) -> TogetherView | None:
    if state.room.is_between_games or not state.room.format_rules.is_cooperative:
        return None
    return TogetherView(sum(board.move_count for board in state.boards), state.best_ms)


def _watch(game: Game, state: RoomState) -> WatchView | None:
    if game.ended_at:
        return None
    everyone = () if game.is_hiding_scores else state.participants.values()
    racers = (Person.of(each.user, state) for each in everyone if is_racing(each))
    in_order = sorted(racers, key=lambda person: alphabetical(person.name))
    online = {seat.user_id for seat in state.seats if seat.is_online}
    offline = tuple(person for person in in_order if person.id not in online)
    return WatchView(tuple(in_order), why_not_watch(game, None), offline)


def _place_of_finisher(state: RoomState, me: Participant) -> int | None:
    if me.game.is_hiding_scores or not me.has_cleared:
        return None
    order = me.game.format_rules.final_order
    own, finishers = order(me.progress), (p for p in state.participants.values() if p.has_cleared)
    return 1 + sum(order(each.progress) < own for each in finishers)


def _board_view(state: RoomState, board: Board, *, names_finders: bool = True) -> BoardView:
    game = board.game
    if game.paused_at:
        return BoardView(TableView(move_count=board.move_count), board.cards_left)
    is_face_down = game.rules.twist.face_down and game.ended_at is None
    cards = (None,) * len(board.cards) if is_face_down else board.cards
    return BoardView(
        TableView(cards, board.previous, board.move_count, is_face_down),
        board.cards_left,
        _found(game, board),
        _log(state, board, state.participants.values() if names_finders else ()),
        board.cards if is_face_down else (),
    )


def _found(game: Game, board: Board) -> FoundView | None:
    if not (game.rules.twist.find_all and board.cards):
        return None
    return FoundView(board.table.found[::-1], len(board.table.valid_claims()))


def _log(state: RoomState, board: Board, named: Iterable[Participant]) -> tuple[LogEntry, ...]:
    finders = {each.pk: Person.of(each.user, state) for each in named if each.board_id == board.pk}
    return tuple(
        LogEntry(move.number, finders.get(move.participant_id), move.cards, move.ms)
        for move in state.moves.get(board.pk, ())
    )
