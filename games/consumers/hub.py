"""A worker's one subscription to the channel layer, shared by all its sockets."""

import asyncio
import logging
from contextlib import suppress

from django.conf import settings

from games.consumers.database import in_database
from games.consumers.feeds import Feed, Socket
from games.consumers.lobby_feed import LobbyFeed
from games.consumers.room_feed import RoomFeed
from games.consumers.sweep import check_viewers, sweep
from games.consumers.tasks import spawn
from games.push.layer import (
    ALL_WORKERS,
    LAYER_ERRORS,
    LOBBY,
    TIMEOUT_SECONDS,
    Event,
    Outbox,
    layer,
    room_group,
)
from games.push.lobby import render_announcement

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self._channel: str | None = None
        self._groups: set[str] = set()
        self._subscribing = asyncio.Lock()
        self._sweeper: asyncio.Task[None] | None = None
        self._announcement: str | None = None

    async def add(self, socket: Socket) -> None:
        if self._sweeper is None:
            Outbox.loop = asyncio.get_running_loop()
            self._sweeper = spawn(self._sweep_for_ever())
        group = _group_of(socket)
        if group not in self.feeds:
            self.feeds[group] = RoomFeed(socket.code) if socket.code else LobbyFeed()
        feed = self.feeds[group]
        feed.sockets.add(socket)
        # Subscribe first and read second, so that no change falls between the two.
        if group not in self._groups:
            await self._subscribe()
        feed.mend()

    def remove(self, socket: Socket) -> None:
        group = _group_of(socket)
        self.feeds[group].sockets.remove(socket)
        if not self.feeds[group].sockets:
            self.feeds.pop(group).close()

    async def _subscribe(self) -> None:
        """Bring the subscriptions into line with the feeds, as far as the layer is up."""
        with suppress(*LAYER_ERRORS):
            async with asyncio.timeout(TIMEOUT_SECONDS), self._subscribing:
                if self._channel is None:
                    self._channel = await layer().new_channel()
                    spawn(self._listen(self._channel))
                wanted = {ALL_WORKERS, *self.feeds}
                for group in wanted - self._groups:
                    await layer().group_add(group, self._channel)
                    self._groups.add(group)
                for group in self._groups - wanted:
                    self._groups.remove(group)
                    await layer().group_discard(group, self._channel)

    async def _listen(self, channel: str) -> None:
        while True:
            try:
                await self._handle(await layer().receive(channel))
            except Exception:
                logger.exception("A push couldn't be delivered")
                await asyncio.sleep(TIMEOUT_SECONDS)

    async def _handle(self, event: Event) -> None:
        if event["type"] == "recheck":
            spawn(check_viewers(list(self.feeds.values()), only=set(event["users"])))
        elif event["type"] == "announce":
            spawn(self._announce(is_news=True))
        elif feed := self.feeds.get(event["group"]):
            await feed.deliver(event)

    async def _announce(self, *, is_news: bool = False) -> None:
        before, self._announcement = self._announcement, await in_database(render_announcement)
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
