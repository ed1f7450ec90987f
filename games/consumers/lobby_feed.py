"""Keeps one worker's lobby sockets up to date.

Rooms push nothing here. The feed reads the list once a second and sends it if it has changed,
so no rate of play can cost the lobby more than that.
"""

import asyncio

from games.consumers import database
from games.consumers.feeds import NOTHING_YET, Feed
from games.consumers.tasks import spawn
from games.push import lobby
from games.push.chat import Line, chat_fragment
from games.push.layer import Event
from games.queries.chat import RECENT

ROOMS_EVERY_SECONDS = 1


class LobbyFeed(Feed):
    def __init__(self) -> None:
        super().__init__()
        self._rooms = ""
        self._chat: dict[int, Line] = {}
        self._refreshing = asyncio.Lock()
        self._is_queued = False
        self._was_edited = False
        self._poller = spawn(self._poll())

    async def deliver(self, event: Event) -> None:
        # Pages keep more lines than are compared here, and the change may be among those.
        self._was_edited |= event["was_edited"]
        self.resync()

    def resync(self) -> None:
        if not self._is_queued:
            self._is_queued = True
            spawn(self._refresh(rooms_too=False))

    def close(self) -> None:
        self._poller.cancel()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(ROOMS_EVERY_SECONDS)
            await asyncio.wait([spawn(self._refresh(rooms_too=True))])

    async def _refresh(self, *, rooms_too: bool) -> None:
        async with self._refreshing:
            was_edited, self._was_edited, self._is_queued = self._was_edited, False, False
            rooms = self._rooms
            if rooms_too or not rooms:
                rooms = await database.read(lobby.render_rooms)
            chat = await database.read(lobby.render_chat)
            newcomers = {socket for socket in self.sockets if socket.version == NOTHING_YET}
            greeting = rooms + await database.read(lobby.render_announcement) if newcomers else ""

            news = rooms if rooms != self._rooms else ""
            added = None if was_edited else _lines_added(self._chat, chat)
            self._rooms, self._chat = rooms, chat

            for socket in list(self.sockets):
                if socket in newcomers:
                    socket.version = 0
                    html = greeting + chat_fragment(socket.viewer, chat.values(), is_whole=True)
                elif added is None:
                    html = news + chat_fragment(socket.viewer, chat.values(), is_whole=True)
                else:
                    html = news + chat_fragment(socket.viewer, added, is_whole=False)
                if html and socket.version != NOTHING_YET:
                    await socket.send(html)


def _lines_added(before: dict[int, Line], after: dict[int, Line]) -> list[Line] | None:
    """The new lines at the end, or None if anything else has changed."""
    added = {pk: line for pk, line in after.items() if pk not in before}
    expected = list((before | added).items())[-RECENT:]
    return list(added.values()) if expected == list(after.items()) else None
