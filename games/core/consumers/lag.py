"""What one worker knows of the round trips in one room. Nothing here queries for a move."""

import asyncio
import time
from collections.abc import Collection
from datetime import timedelta
from typing import Any
from weakref import WeakKeyDictionary

from django.conf import settings

from games.core.actions.presence import stamp_round_trips
from games.core.consumers import database
from games.core.consumers.feeds import Socket, spawn
from games.core.events import RoundTripsChanged, Update
from games.core.queries.lag import lag_wait
from games.core.queries.room_state import RoomState
from games.core.rendering.messages import render_pings
from games.models import Seat

# However much lines waver, a room's figures are stored, and shown, only this often.
# A busy worker is slow to read every pong, and to store each new figure would slow it further.
STORE_EVERY_SECONDS, SHOW_EVERY_SECONDS = 2, 1


class RoomLag:
    """It stores its own sockets' round trips, hears of other workers', and shows them to pages."""

    def __init__(self, code: str, sockets: Collection[Socket]) -> None:
        self._code, self._sockets = code, sockets
        self._state: RoomState | None = None
        self._seats: dict[int, Seat] = {}
        self._measured: dict[int, dict[Socket, int]] = {}
        """By seat. One whose sockets have all closed stays until that is stored."""
        self._stored_here: dict[int, int] = {}
        self._heard: dict[int, tuple[int, float]] = {}
        self._shown: WeakKeyDictionary[Socket, dict[int, int]] = WeakKeyDictionary()
        self._storing: asyncio.Task[Any] | None = None
        self._showing: asyncio.Task[Any] | None = None

    def wait_for(self, socket: Socket, user_id: int) -> timedelta:
        if not (self._state and socket.seat_id):
            return timedelta()
        own = self._measured.get(socket.seat_id, {}).get(socket, 0)
        return lag_wait(self._state.room, self._seats.values(), user_id, own)

    def measure(self, socket: Socket, seat_id: int, ms: int) -> None:
        self._measured.setdefault(seat_id, {})[socket] = ms
        if self._news(seat_id) is not None:
            self._store_soon()

    def forget(self, socket: Socket, seat_id: int) -> None:
        if self._measured.get(seat_id, {}).pop(socket, None) is not None:
            self._store_soon()

    def hear(self, update: Update) -> bool:
        """Whether the update was one of round trips, which has no version."""
        match update.events:
            case [RoundTripsChanged(seat_ids, round_trips)]:
                self._take(dict(zip(seat_ids, round_trips, strict=True)))
                return True
        return False

    def follow(self, state: RoomState) -> None:
        """The feed has read seats again."""
        self._state = state
        self._seats = {seat.pk: seat for seat in state.seats if seat.is_online}
        self._apply_heard()

    def show_soon(self) -> None:
        if self._showing is None and (self._shown or self._pings()):
            self._showing = spawn(self._show())

    def _take(self, by_seat: dict[int, int]) -> None:
        self._heard |= {pk: (ms, time.monotonic()) for pk, ms in by_seat.items()}
        self._apply_heard()

    def _apply_heard(self) -> None:
        """What was heard while a read could have been under way may be newer than that read."""
        since = time.monotonic() - settings.DATABASE_TIMEOUT.total_seconds()
        self._heard = {pk: (ms, at) for pk, (ms, at) in self._heard.items() if at > since}
        for pk in self._heard.keys() & self._seats.keys():
            self._seats[pk].round_trip_ms, _ = self._heard[pk]
        self.show_soon()

    def _news(self, seat_id: int) -> int | None:
        """The slowest of a seat's sockets here, if it is worth storing."""
        if seat_id not in self._seats:
            return None
        stored = self._seats[seat_id].round_trip_ms
        ms = max(self._measured[seat_id].values(), default=0)
        if timedelta(milliseconds=abs(ms - stored)) < settings.ROUND_TRIP_STEP:
            return None
        # A higher figure than this worker stored is that of a slower tab on another worker.
        return ms if ms > stored or self._stored_here.get(seat_id, stored) >= stored else None

    def _store_soon(self) -> None:
        if self._storing is None or self._storing.done():
            self._storing = spawn(self._store())

    async def _store(self) -> None:
        while news := {pk: ms for pk in self._measured if (ms := self._news(pk)) is not None}:
            stored = await database.write(stamp_round_trips, code=self._code, by_seat=news)
            if not stored:  # The next pong tries again.
                break
            self._stored_here |= stored
            self._take(stored)  # A feed whose last socket has closed hears nothing.
            await asyncio.sleep(STORE_EVERY_SECONDS)
        for pk in [pk for pk, sockets in self._measured.items() if not sockets]:
            del self._measured[pk]
            self._stored_here.pop(pk, None)

    def _pings(self) -> dict[int, int]:
        return {s.user_id: s.round_trip_ms for s in self._seats.values() if s.round_trip_ms}

    async def _show(self) -> None:
        await asyncio.sleep(SHOW_EVERY_SECONDS)
        self._showing, pings = None, self._pings()
        message = render_pings(pings)
        for socket in list(self._sockets):
            # A newcomer's welcome leads back here.
            if not socket.needs_whole_state and self._shown.get(socket, {}) != pings:
                self._shown[socket] = pings
                await socket.announce(message)
