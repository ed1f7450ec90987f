"""A room's three sockets: for its page, for the big screen, and the JSON stream for programs."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import Error
from django.utils import timezone

from accounts.refusals import Refused
from accounts.requests.sessions import not_signed_in
from accounts.sanctions import require_not_banned
from games.core.actions.admission import find_room
from games.core.actions.claims import Turn
from games.core.actions.practice import Hint
from games.core.actions.presence import visit
from games.core.actions.refusals import not_in_room
from games.core.consumers import database
from games.core.consumers.audience import Push
from games.core.consumers.base import LiveConsumer
from games.core.consumers.commands import ROOM_COMMANDS, Caller, Command
from games.core.consumers.feeds import spawn
from games.core.consumers.hub import hub
from games.core.consumers.lag import RoomLag
from games.core.consumers.room_feed import RoomFeed
from games.core.events import room_topic
from games.core.queries.rooms import load_room
from games.core.rendering.html import PagePush, ScreenPush
from games.core.rendering.json import StreamPush, stream_message
from games.core.rendering.messages import render_hint
from games.core.rendering.visibility import RoomViews, room_views
from games.models import Room

# With this many moves waiting, a socket's next message isn't read until they have been made.
MOST_WAITING_MOVES = 20


def current_views(room: Room) -> RoomViews:
    """For a page. Any thread may use the views that this worker's feed holds: they never change."""
    feed = hub.feed_of(room_topic(room.code))
    views = feed.views_for_newcomers if isinstance(feed, RoomFeed) else None
    if views and views.public.version >= room.version:
        return views
    return room_views(load_room(room.code))


class RoomConsumer(LiveConsumer):
    """The room page's socket, which speaks HTML."""

    commands = ROOM_COMMANDS
    push_class: type[Push] = PagePush
    code: str
    _version_at_admission: int
    _lag: RoomLag | None = None
    _waiting_moves: tuple[asyncio.Task[None], ...] = ()

    async def admit(self) -> str:
        if self.user is None:
            raise self.scope.get("refusal") or not_signed_in()
        await database.write(require_not_banned, self.user)
        typed = self.scope["url_route"]["kwargs"]["code"]
        room, seat = await database.write(find_room, typed, user=self.user, address=self.address)
        if seat is None:
            raise not_in_room()
        await database.write_room(room.code, visit, room, seat, by_program=self.is_program)
        self.code, self.seat_id = room.code, seat.pk
        self._version_at_admission = room.version
        return room_topic(room.code)

    async def follow(self, topic: str) -> None:
        feed = await hub.join(topic, self, partial(RoomFeed, self.code))
        feed.expect(self._version_at_admission)
        self._lag = feed.lag

    def may_stay_in(self, room: Room) -> bool:
        """Asked each time the room is read, before anything that was read is sent."""
        return True

    async def websocket_round_trip(self, message: dict[str, Any]) -> None:
        if self._lag and self.seat_id:
            self._lag.measure(self, self.seat_id, message["ms"])

    async def run(self, command: Command, caller: Caller, message: dict[str, Any]) -> None:
        """A move that must wait for slower lines holds up nothing but this socket's later moves."""
        if command.is_move and self._lag:
            wait = self._lag.wait_for(self, caller.user.pk)
            earlier = [move for move in self._waiting_moves if not move.done()]
            if wait or earlier:
                caller = replace(caller, arrived_at=caller.arrived_at + wait)
                move = spawn(self._run_later(command, caller, message, earlier))
                self._waiting_moves = (*earlier, move)
                if len(self._waiting_moves) >= MOST_WAITING_MOVES:
                    await asyncio.wait([move])
                return
        await self._run_now(command, caller, message)

    async def _run_later(
        self,
        command: Command,
        caller: Caller,
        message: dict[str, Any],
        earlier: list[asyncio.Task[None]],
    ) -> None:
        await asyncio.sleep((caller.arrived_at - timezone.now()).total_seconds())
        if earlier:
            await asyncio.wait(earlier)
        try:
            await self._run_now(command, caller, message)
        except (Refused, Error) as failure:
            await self.report(failure, message["action"])

    async def _run_now(self, command: Command, caller: Caller, message: dict[str, Any]) -> None:
        answer = await database.write_room(self.code, command.run, caller, message)
        if isinstance(answer, Hint):
            await self.show_hint(answer)
        elif isinstance(answer, Turn) and answer.miss:
            await self.refuse(answer.miss, message["action"])

    async def show_hint(self, hint: Hint) -> None:
        await self.send(render_hint(hint.places))

    def withdraw(self) -> None:
        if self._lag and self.seat_id:
            self._lag.forget(self, self.seat_id)
            self._lag = None
        super().withdraw()


class ScreenConsumer(RoomConsumer):
    """The big screen's socket. It needs no seat, except where only members may look."""

    commands = {name: ROOM_COMMANDS[name] for name in ("start", "watch")}
    push_class = ScreenPush

    async def admit(self) -> str:
        if self.user:
            await database.write(require_not_banned, self.user)
        typed = self.scope["url_route"]["kwargs"]["code"]
        room, seat = await database.write(find_room, typed, user=self.user, address=self.address)
        # It is by their seat that someone who is removed from a club loses their sockets.
        if seat is None and room.club_id:
            raise not_in_room()
        await database.write_room(room.code, visit, room, seat, is_page_load=True)
        self.code, self.seat_id = room.code, seat.pk if seat else None
        self._version_at_admission = room.version
        return room_topic(room.code)

    async def websocket_round_trip(self, message: dict[str, Any]) -> None:
        """Nobody plays on it, so nobody should wait for its line."""

    async def announce(self, html: str) -> None:
        """The site's notice, and everyone's ping, are for players."""


class StreamConsumer(RoomConsumer):
    """The room's socket for programs, which takes the same commands and speaks JSON."""

    push_class = StreamPush

    async def pong(self, now_ms: int) -> None:
        await self.send(stream_message("pong", now=now_ms))

    async def refuse(self, refusal: Refused, action: str = "") -> None:
        await self.send(stream_message("refused", code=refusal.code, detail=refusal.detail))

    async def show_hint(self, hint: Hint) -> None:
        await self.send(stream_message("hint", cards=hint.cards, places=hint.places))

    async def announce(self, html: str) -> None:
        """The site's notice, and everyone's ping, are for people."""
