"""Keeps the sockets that one worker has in one room at the room's latest version."""

import asyncio
import time
from typing import cast

from games import actions
from games.consumers import database
from games.consumers.feeds import NOTHING_YET, Feed, Socket
from games.consumers.tasks import spawn
from games.push.layer import Event
from games.push.rooms import RoomPush, html_for, whole_room


class RoomFeed(Feed):
    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code
        self._latest = 0
        self._mending: asyncio.Task[None] | None = None
        self._timer: asyncio.Task[None] | None = None

    async def deliver(self, event: Event) -> None:
        push = cast(RoomPush, event)
        for socket in list(self.sockets):
            if socket.version == push["version"] - 1 != NOTHING_YET:
                await self._send(socket, push)
        self._note(push)
        self.resync()

    def expect(self, version: int) -> None:
        """The room has reached this version, whether or not its push arrives."""
        self._latest = max(self._latest, version)
        self.resync()

    def resync(self) -> None:
        if self._is_behind() and (self._mending is None or self._mending.done()):
            self._mending = spawn(self._send_whole_state())

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _is_behind(self) -> bool:
        return any(socket.version < self._latest for socket in self.sockets)

    async def _send(self, socket: Socket, push: RoomPush) -> None:
        socket.version = push["version"]
        await socket.send(html_for(socket.viewer, push))

    async def _send_whole_state(self) -> None:
        while self._is_behind():
            expected = self._latest
            whole = await database.read(whole_room, self.code)
            if self._latest == expected:
                # The database has the last word, even if a restore has taken it back.
                self._latest = whole["version"]
            for socket in list(self.sockets):
                if socket.version < whole["version"]:
                    await self._send(socket, whole)
            self._note(whole)

    def _note(self, push: RoomPush) -> None:
        """Sleep until the room's due time, as of the newest version that has been seen."""
        if push["version"] >= self._latest:
            self._latest = push["version"]
            self.close()
            if push["due_at"] and self.sockets:
                self._timer = spawn(self._catch_up_at(push["due_at"]))

    async def _catch_up_at(self, due_at: float) -> None:
        while (wait := due_at - time.time()) > 0:  # noqa: ASYNC110  A sleep can end early.
            await asyncio.sleep(wait)
        await database.write(actions.catch_up, code=self.code)
