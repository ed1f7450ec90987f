"""A worker's one channel on the layer, through which it hears and tells the other workers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import uuid4

from channels.layers import BaseChannelLayer

from games.consumers.tasks import spawn
from games.push.layer import LAYER_ERRORS, TIMEOUT_SECONDS, Event, publish

logger = logging.getLogger(__name__)


class Peers:
    def __init__(self, layer: BaseChannelLayer, handle: Callable[[Event], Awaitable[None]]) -> None:
        self.groups: set[str] = set()
        self._layer, self._handle = layer, handle
        self._name = uuid4().hex
        self._channel: str | None = None
        self._subscribing = asyncio.Lock()

    async def tell(self, event: Event) -> None:
        await publish(event | {"from": self._name})

    async def follow(self, groups: Callable[[], set[str]]) -> None:
        """Subscribe to these groups and no others, as far as the layer is up."""
        with suppress(*LAYER_ERRORS):
            async with asyncio.timeout(TIMEOUT_SECONDS), self._subscribing:
                if self._channel is None:
                    self._channel = await self._layer.new_channel()
                    spawn(self._listen(self._channel))
                wanted = groups()
                for group in wanted - self.groups:
                    await self._layer.group_add(group, self._channel)
                    self.groups.add(group)
                for group in self.groups - wanted:
                    self.groups.remove(group)
                    await self._layer.group_discard(group, self._channel)

    async def _listen(self, channel: str) -> None:
        while True:
            try:
                event = await self._layer.receive(channel)
                # Redis sends a worker its own events too.
                if event.get("from") != self._name:
                    await self._handle(event)
            except Exception:
                logger.exception("A push couldn't be delivered")
                await asyncio.sleep(TIMEOUT_SECONDS)
