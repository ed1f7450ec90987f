"""Keeps the sockets that one worker has in one room at the room's latest version."""

import asyncio
import time
from typing import Protocol

from games import actions
from games.consumers.database import in_database
from games.consumers.sockets import Close
from games.consumers.tasks import spawn
from games.push.rooms import RoomPush, whole_room
from games.queries.sockets import Credentials


class Socket(Protocol):
    code: str
    seat_id: int
    credentials: Credentials
    version: int
    """The last version that it was sent; -1 until it has had the whole state."""

    async def send(self, text_data: str, /) -> None: ...
    async def dismiss(self, code: Close) -> None: ...


class RoomFeed:
    def __init__(self, code: str) -> None:
        self.code = code
        self.sockets: set[Socket] = set()
        self._latest = 0
        self._mending: asyncio.Task[None] | None = None
        self._timer: asyncio.Task[None] | None = None

    async def deliver(self, push: RoomPush) -> None:
        """Pass a change on to the sockets for which it is the next one."""
        for socket in list(self.sockets):
            if socket.version == push["version"] - 1 >= 0:
                socket.version = push["version"]
                await socket.send(push["html"])
        self._note(push)
        self.expect(push["version"])

    def expect(self, version: int = 0) -> None:
        """The room has reached this version, so any socket short of it needs the whole state."""
        self._latest = max(self._latest, version)
        if self._is_behind() and (self._mending is None or self._mending.done()):
            self._mending = spawn(self._mend())

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _is_behind(self) -> bool:
        return any(socket.version < self._latest for socket in self.sockets)

    async def _mend(self) -> None:
        while self._is_behind():
            expected = self._latest
            whole = await in_database(whole_room, self.code)
            if self._latest == expected:
                # The database has the last word, even if a restore has taken it back.
                self._latest = whole["version"]
            for socket in list(self.sockets):
                if socket.version < whole["version"]:
                    socket.version = whole["version"]
                    await socket.send(whole["html"])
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
        await in_database(actions.catch_up, code=self.code)
