import logging
import time
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from accounts import addresses
from accounts.models import User
from accounts.refusals import Refused, unavailable
from accounts.sessions import not_signed_in
from games import actions
from games.consumers import commands
from games.consumers.database import in_database
from games.consumers.hub import hub
from games.consumers.sockets import Close, Message, header
from games.push.rooms import render_refusal
from games.queries.rooms import find_room, not_in_room
from games.queries.sockets import Credentials

logger = logging.getLogger(__name__)


class RoomConsumer(AsyncWebsocketConsumer):
    """One tab's socket to a room. It takes commands; the worker's hub sends it the pushes."""

    # The hub has the worker's only channel, so a socket can open while Redis is down.
    channel_layer_alias = "none"

    user: User
    code: str
    seat_id: int
    credentials: Credentials
    is_admitted = False
    version = -1

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Unlike `disconnect`, this also runs after a fault or a cancellation.
            self._withdraw()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' version hops to a thread for each message, to tidy connections we don't use.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accept before refusing, since a browser can't see why a handshake failed.
        await self.accept()
        user = self.scope["user"]
        if not isinstance(user, User):
            await self.refuse(not_signed_in())
            await self.dismiss(Close.SIGNED_OUT)
            return
        self.user = user
        self.credentials = Credentials(user.pk, self.scope["session"].session_key, user.password)
        try:
            self.code, self.seat_id = await in_database(self._find_seat)
        except Refused as refusal:
            await self.refuse(refusal)
            await self.dismiss(Close.NOT_ADMITTED)
        except Error:
            await self.dismiss(Close.TRY_AGAIN)
        else:
            self.is_admitted = True
            await hub.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_admitted:
            return
        try:
            message = Message(text_data)
            if message.required("action", str) == "ping":
                await self.send(f'<data id="pong" value="{time.time() * 1000:.0f}"></data>')
            else:
                await in_database(commands.run, message, code=self.code, by=self.user)
        except Refused as refusal:
            await self.refuse(refusal)
        except Error as error:
            logger.error("The database failed: %s", error)
            await self.refuse(unavailable())

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # A socket that has begun to close must not stop a push from reaching the others.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def refuse(self, refusal: Refused) -> None:
        await self.send(render_refusal(refusal))

    async def dismiss(self, code: Close) -> None:
        self._withdraw()
        await self.close(code.value)

    def _withdraw(self) -> None:
        if self.is_admitted:
            self.is_admitted = False
            hub.remove(self)

    def _find_seat(self) -> tuple[str, int]:
        peer = (self.scope["client"] or [""])[0]
        address = addresses.resolve(peer, header(self.scope, "x-forwarded-for"))
        typed = self.scope["url_route"]["kwargs"]["code"]
        room, seat = find_room(typed, user=self.user, address=address)
        if seat is None:
            raise not_in_room()
        actions.visit(room, seat)
        return room.code, seat.pk
