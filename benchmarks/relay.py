"""The baseline: a stock Channels relay on the in-process layer, with no database or rendering."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})

PAYLOAD = "x" * 3000


class Relay(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.room = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.room, {"type": "relay", "text": PAYLOAD})

    async def relay(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = Relay.as_asgi()
