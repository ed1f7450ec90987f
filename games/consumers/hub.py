"""Takes each event, from this worker or another, to the sockets that it is for."""

import asyncio

from channels.layers import get_channel_layer
from django.conf import settings

from games.consumers import database
from games.consumers.feeds import Feed, Socket
from games.consumers.lobby_feed import LobbyFeed
from games.consumers.peers import Peers
from games.consumers.room_feed import RoomFeed
from games.consumers.sweep import check_viewers, sweep
from games.consumers.tasks import spawn
from games.push.layer import ALL_WORKERS, LOBBY, Event, Outbox, room_group
from games.push.lobby import render_announcement


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self._peers: Peers | None = None
        self._announcement: str | None = None

    async def add(self, socket: Socket) -> None:
        if Outbox.hub is None:
            self._start()
        group = _group_of(socket)
        if group not in self.feeds:
            self.feeds[group] = RoomFeed(socket.code) if socket.code else LobbyFeed()
        feed = self.feeds[group]
        feed.sockets.add(socket)
        # Subscribe first and read second, so that no change falls between the two.
        if self._peers and group not in self._peers.groups:
            await self._subscribe()
        feed.resync()

    def remove(self, socket: Socket) -> None:
        group = _group_of(socket)
        self.feeds[group].sockets.remove(socket)
        if not self.feeds[group].sockets:
            self.feeds.pop(group).close()

    def _start(self) -> None:
        if layer := get_channel_layer():
            self._peers = Peers(layer, self._handle)
        loop = asyncio.get_running_loop()
        Outbox.hub = lambda event: loop.call_soon_threadsafe(self._spread, event)
        spawn(self._sweep_for_ever())

    def _spread(self, event: Event) -> None:
        """This worker's sockets don't wait for Redis."""
        spawn(self._handle(event))
        if self._peers:
            spawn(self._peers.tell(event))

    async def _subscribe(self) -> None:
        if self._peers:
            await self._peers.follow(lambda: {ALL_WORKERS, *self.feeds})

    async def _handle(self, event: Event) -> None:
        if event["type"] == "recheck":
            spawn(check_viewers(list(self.feeds.values()), only=set(event["users"])))
        elif event["type"] == "announce":
            spawn(self._announce(is_news=True))
        elif feed := self.feeds.get(event["group"]):
            await feed.deliver(event)

    async def _announce(self, *, is_news: bool = False) -> None:
        before, self._announcement = self._announcement, await database.read(render_announcement)
        if is_news or before not in (None, self._announcement):
            for socket in [socket for feed in self.feeds.values() for socket in feed.sockets]:
                await socket.send(self._announcement)

    async def _sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(settings.SWEEP_EVERY.total_seconds())
            chores = [self._subscribe()]
            if self.feeds:
                chores += [sweep(list(self.feeds.values())), self._announce()]
            else:
                self._announcement = None
            await asyncio.wait(map(spawn, chores))


def _group_of(socket: Socket) -> str:
    return room_group(socket.code) if socket.code else LOBBY


hub = Hub()
