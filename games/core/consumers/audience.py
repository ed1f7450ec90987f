"""Sends each of a room's sockets the difference between what it has and the latest views."""

import asyncio
from collections.abc import Collection
from typing import Protocol, TypeAlias

from django.utils import translation

from games.core.consumers.feeds import Socket, spawn
from games.core.queries.room_state import RoomState
from games.core.rendering.html import PagePush, ScreenPush
from games.core.rendering.json import StreamPush
from games.core.rendering.visibility import OwnBoardsViews, RoomChange, RoomViews, room_views
from games.models import Room

Push: TypeAlias = PagePush | ScreenPush | StreamPush
Rendered: TypeAlias = dict[tuple[type[Push], RoomChange, str], Push]

PROGRESS_EVERY_SECONDS = 0.5
ARRIVALS_EVERY_SECONDS = 1
# A move waits for no more sockets than this to be sent news that isn't urgent.
BATCH = 10


class RoomSocket(Socket, Protocol):
    @property
    def push_class(self) -> type[Push]: ...

    def may_stay_in(self, room: Room) -> bool: ...


class Audience:
    """Most changes go to everyone at once. Two kinds can wait, since a crowd makes many of them.

    The others' progress in a race, and arrivals in a crowded room, are gathered for a moment.
    They are then sent a few sockets at a time, with any moves in between.
    """

    def __init__(self, sockets: Collection[RoomSocket]) -> None:
        self.views: RoomViews | None = None
        self._sockets = sockets
        self._behind: dict[RoomSocket, RoomViews] = {}
        """Those that wait for a push, with the views that each still has."""
        self._race: RoomState | None = None
        """It is set while the views lack some racer's progress."""
        self._is_gathering = False

    async def welcome(self, newcomers: Collection[RoomSocket], announcement: str) -> None:
        if self.views:
            whole, rendered = RoomChange(None, self.views, announcement=announcement), Rendered()
            for socket in newcomers:
                self._behind.pop(socket, None)
                socket.needs_whole_state = False
                await self._send({socket: whole}, rendered)

    async def show(self, state: RoomState, *, is_chat_edited: bool = False) -> None:
        self._race = None
        await self._show(room_views(state), is_chat_edited)

    async def show_move(self, state: RoomState, mover_id: int) -> None:
        """A move on a racer's own board goes at once only to those who see that board."""
        if isinstance(self.views, OwnBoardsViews):
            self._race = state
            self._gather(PROGRESS_EVERY_SECONDS)
            await self._show(self.views.after_move(state, mover_id))
        else:
            await self.show(state)

    def show_arrival(self, state: RoomState) -> None:
        self._show_later(room_views(state))
        self._gather(ARRIVALS_EVERY_SECONDS)

    async def _show(self, views: RoomViews, is_chat_edited: bool = False) -> None:
        before, self.views = self.views, views
        if before is None:
            return
        change = RoomChange(before, views)
        concerned = [socket for socket in self._sockets if change.is_news_to(socket.viewer)]
        had = {socket: self._behind.pop(socket, before) for socket in concerned}
        changes = {socket: RoomChange(old, views, is_chat_edited) for socket, old in had.items()}
        await self._send(changes, Rendered())

    def _show_later(self, views: RoomViews) -> None:
        if self.views:
            self._behind = dict.fromkeys(self._sockets, self.views) | self._behind
        self.views = views

    def _gather(self, seconds: float) -> None:
        if not self._is_gathering:
            self._is_gathering = True
            spawn(self._catch_up(seconds))

    async def _catch_up(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._is_gathering, rendered = False, Rendered()
        if self._race and isinstance(self.views, OwnBoardsViews):
            self._show_later(self.views.with_progress(self._race))
            self._race = None
        for count, socket in enumerate(list(self._behind), start=1):
            if self.views and (old := self._behind.pop(socket, None)):
                await self._send({socket: RoomChange(old, self.views)}, rendered)
            if count % BATCH == 0:
                await asyncio.sleep(0)

    async def _send(self, changes: dict[RoomSocket, RoomChange], rendered: Rendered) -> None:
        """Each change is rendered once for each language."""
        for language in {socket.language for socket in changes}:
            with translation.override(language):
                for socket, change in changes.items():
                    if socket.language == language:
                        await self._push(socket, change, rendered)

    async def _push(self, socket: RoomSocket, change: RoomChange, rendered: Rendered) -> None:
        is_listening = socket in self._sockets and not socket.needs_whole_state
        if is_listening and change.is_news_to(socket.viewer):
            if (key := (socket.push_class, change, socket.language)) not in rendered:
                rendered[key] = socket.push_class(change)
            for message in rendered[key].messages(socket.viewer):
                await socket.send(message)
