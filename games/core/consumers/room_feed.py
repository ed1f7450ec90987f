"""Keeps the sockets that one worker has in one room at the room's latest version."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.core.actions.presence import catch_up
from games.core.consumers import database
from games.core.consumers.audience import Audience, RoomSocket
from games.core.consumers.feeds import Feed, spawn
from games.core.consumers.handshake import Close
from games.core.consumers.lag import RoomLag
from games.core.events import (
    CardTurned,
    ClaimScored,
    JoinedCrowd,
    MessagesDeleted,
    PersonChanged,
    Update,
)
from games.core.queries.room_state import RoomState
from games.core.queries.rooms import load_room, read_arrival, reload_room
from games.core.rendering.messages import render_announcement
from games.core.rendering.visibility import RoomViews
from games.models import Room, Seat

# Two workers' updates can pass each other, and it is quicker to wait than to read every board.
GAP_WAIT_SECONDS = 0.05


class RoomFeed(Feed[RoomSocket]):
    """It holds a copy of the room, and hands each version of it to the room's `Audience`.

    A move or a chat line is applied to that copy with no query. After a rarer event, or a gap
    in the versions, the room is read again.
    """

    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code
        self.lag = RoomLag(code, self.sockets)
        self._audience = Audience(self.sockets)
        self._state: RoomState | None = None
        self._seats: dict[int, Seat] = {}
        self._updates: dict[int, Update] = {}
        self._latest = self._version_at_last_sweep = 0
        self._is_chat_edited = False
        self._worker: asyncio.Task[None] | None = None
        self._timer: asyncio.Task[None] | None = None
        self._due_at: datetime | None = None

    @property
    def views_for_newcomers(self) -> RoomViews | None:
        """A crowd's newcomers get the copy. A small room is cheap enough to read afresh."""
        is_crowded = self._state and len(self._seats) > Room.CROWD
        return self._audience.views if is_crowded else None

    def deliver(self, update: Update) -> None:
        if self.lag.hear(update):
            return
        self._updates[update.version] = update
        # Pages keep more lines of chat than the feed does, and the change may be among those.
        if any(isinstance(event, MessagesDeleted | PersonChanged) for event in update.events):
            self._is_chat_edited = True
        self.expect(update.version)

    def expect(self, version: int) -> None:
        """The database has this version, whether or not its update arrives."""
        self._latest = max(self._latest, version)
        self.resync()

    def check_version(self, version: int) -> None:
        """The sweep has read this version."""
        own = self._state.room.version if self._state else 0
        # A move may overtake the sweep's read. If there has been none, the database was restored.
        if version < own == self._version_at_last_sweep:
            self._state, self._updates = None, {}
        self._version_at_last_sweep = own
        self.expect(version)

    def needs_recheck(self, socket: RoomSocket) -> bool:
        seat = self._seats.get(socket.seat_id or 0)
        return not (seat and seat.is_online)

    def unseen_seats(self) -> list[Seat]:
        """Those that have no socket here, and by the feed's copy should have gone offline."""
        here = {socket.seat_id for socket in self.sockets}
        return [seat for pk, seat in self._seats.items() if pk not in here and seat.has_lapsed]

    def resync(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = spawn(self._work())

    def close(self) -> None:
        self._set_timer(None)

    def _is_before(self, version: int) -> bool:
        return self._state is None or self._state.room.version < min(version, self._latest)

    async def _work(self) -> None:
        while self.sockets:
            if newcomers := [socket for socket in self.sockets if socket.needs_whole_state]:
                await self._welcome(newcomers)
            elif self._is_before(self._latest):
                await self._advance()
            else:
                break

    async def _welcome(self, newcomers: list[RoomSocket]) -> None:
        announcement = await database.read(render_announcement)
        if self.views_for_newcomers:
            version = self._latest
            while self._is_before(version):
                await self._advance()
            await self._dismiss_unwelcome(newcomers)
        else:
            await self._read(partial(load_room, self.code))
        await self._audience.welcome(newcomers, announcement)
        self.lag.show_soon()

    async def _advance(self) -> None:
        update, state = await self._next_update(), self._state
        if not (state and update):
            await self._read(partial(load_room, self.code))
            return
        match update.events:
            case [JoinedCrowd(user_id)]:
                state.add_arrival(update, *await database.read(read_arrival, state.room, user_id))
                self._follow(state)
                self._audience.show_arrival(state)
            case _ if not state.apply(update):
                await self._read(partial(reload_room, state, update))
            case [ClaimScored(user_id) | CardTurned(user_id), *_]:
                self._set_timer(state.room.due_at)
                await self._audience.show_move(state, user_id)
            case _:
                self._set_timer(state.room.due_at)
                await self._audience.show(state)

    async def _next_update(self) -> Update | None:
        if (state := self._state) is None:
            return None
        if state.room.version + 1 not in self._updates and len(state.boards) > 1:
            await asyncio.sleep(GAP_WAIT_SECONDS)
        return self._updates.pop(state.room.version + 1, None)

    async def _read(self, load: Callable[[], RoomState]) -> None:
        # A socket that arrives during the read may have been admitted by a later version.
        expected, sockets = self._latest, list(self.sockets)
        state = self._state = await database.read(load)
        if self._latest == expected:
            # The database has the last word, even if a restore has taken it back.
            self._latest = state.room.version
        self._updates = {v: u for v, u in self._updates.items() if v > state.room.version}
        self._follow(state)
        await self._dismiss_unwelcome(sockets)
        is_chat_edited, self._is_chat_edited = self._is_chat_edited, False
        await self._audience.show(state, is_chat_edited=is_chat_edited)

    async def _dismiss_unwelcome(self, sockets: list[RoomSocket]) -> None:
        for socket in sockets:
            if self._state and socket in self.sockets and not socket.may_stay_in(self._state.room):
                await socket.dismiss(Close.NOT_ADMITTED)

    def _follow(self, state: RoomState) -> None:
        self._seats = {seat.pk: seat for seat in state.seats}
        self._set_timer(state.room.due_at)
        self.lag.follow(state)

    def _set_timer(self, due_at: datetime | None) -> None:
        due_at = due_at if self.sockets else None
        if due_at != self._due_at:
            if self._timer:
                self._timer.cancel()
            self._due_at, self._timer = due_at, spawn(self._catch_up_at(due_at)) if due_at else None

    async def _catch_up_at(self, due_at: datetime) -> None:
        # A sleep can end early.
        while (wait := (due_at - timezone.now()).total_seconds()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        next_due_at = await database.write_room(self.code, catch_up, code=self.code)
        # If nothing came of it, no update brings the next due time.
        self._timer = None
        self._set_timer(next_due_at)
