"""A worker's one subscription to the channel layer, shared by all its sockets."""

import asyncio
import logging
from contextlib import suppress
from typing import cast

from django.conf import settings

from games.consumers.feed import RoomFeed, Socket
from games.consumers.sweep import dismiss_unwelcome, sweep
from games.consumers.tasks import spawn
from games.push.layer import (
    ALL_WORKERS,
    LAYER_ERRORS,
    TIMEOUT_SECONDS,
    Message,
    Outbox,
    layer,
    room_group,
)
from games.push.rooms import RoomPush

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[str, RoomFeed] = {}
        self._channel: str | None = None
        self._groups: set[str] = set()
        self._subscribing = asyncio.Lock()
        self._sweeper: asyncio.Task[None] | None = None

    async def add(self, socket: Socket) -> None:
        if self._sweeper is None:
            Outbox.loop = asyncio.get_running_loop()
            self._sweeper = spawn(self._sweep_for_ever())
        feed = self.feeds.setdefault(socket.code, RoomFeed(socket.code))
        feed.sockets.add(socket)
        # Subscribe first and read second, so that no change falls between the two.
        if room_group(socket.code) not in self._groups:
            await self._subscribe()
        feed.expect()

    def remove(self, socket: Socket) -> None:
        feed = self.feeds[socket.code]
        feed.sockets.remove(socket)
        if not feed.sockets:
            self.feeds.pop(socket.code).close()

    async def _subscribe(self) -> None:
        """Bring the subscriptions into line with the feeds, as far as the layer is up."""
        with suppress(*LAYER_ERRORS):
            async with asyncio.timeout(TIMEOUT_SECONDS), self._subscribing:
                if self._channel is None:
                    self._channel = await layer().new_channel()
                    spawn(self._listen(self._channel))
                wanted = {ALL_WORKERS, *map(room_group, self.feeds)}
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

    async def _handle(self, message: Message) -> None:
        if message["type"] == "recheck":
            users = set(message["users"])
            sockets = (socket for feed in self.feeds.values() for socket in feed.sockets)
            spawn(dismiss_unwelcome([s for s in sockets if s.credentials.user_id in users]))
        elif feed := self.feeds.get(message["code"]):
            await feed.deliver(cast(RoomPush, message))

    async def _sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(settings.SWEEP_EVERY.total_seconds())
            await asyncio.wait([spawn(self._subscribe()), spawn(sweep(dict(self.feeds)))])


hub = Hub()
