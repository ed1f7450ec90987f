import logging
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from accounts import addresses
from accounts.models import User
from accounts.refusals import Refused, unavailable
from games.consumers import commands, database
from games.consumers.feeds import NOTHING_YET
from games.consumers.hub import hub
from games.consumers.limits import SocketLimits
from games.consumers.wire import Close, Command, header
from games.metrics import SOCKETS
from games.push.rooms import render_refusal
from games.queries.viewers import Credentials, Viewer

logger = logging.getLogger(__name__)


class LiveConsumer(AsyncWebsocketConsumer, ABC):
    """One tab's socket. It takes commands; the worker's hub sends it the pushes."""

    user: User | None = None
    code: str | None = None
    seat_id: int | None = None
    credentials: Credentials | None = None
    limits: SocketLimits | None = None
    viewer = Viewer()
    version = NOTHING_YET
    is_admitted = False

    @abstractmethod
    def enter(self) -> None:
        """Refuse the caller, or find their place. This runs on a database thread."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a hop to a thread for each message, and needs Redis
        # to be up. Here there is only the client to listen to, since the hub has the channel.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # Unlike `disconnect`, this also runs after a fault or a cancellation.
            self._withdraw()
            if self.limits:
                self.limits.release()

    async def connect(self) -> None:
        # Accept before refusing, since a browser can't see why a handshake failed.
        await self.accept()
        if isinstance(user := self.scope["user"], User):
            self.user = user
            self.credentials = Credentials(
                user.pk, self.scope["session"].session_key, user.password
            )
        try:
            self.limits = SocketLimits(self.user.pk if self.user else None, self.address)
            await database.write(self.enter)
            self.viewer = await database.read(Viewer.of, self.user)
        except Refused as refusal:
            code = Close.NOT_ADMITTED if self.user else Close.SIGNED_OUT
            await self.dismiss(code if self.limits else Close.TOO_MUCH, refusal)
        except Error:
            await self.dismiss(Close.TRY_AGAIN)
        else:
            self.is_admitted = True
            SOCKETS.inc()
            await hub.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.is_admitted and self.limits):
            return
        try:
            self.limits.count_message()
        except Refused as refusal:
            await self.dismiss(Close.TOO_MUCH, refusal)
        else:
            await self.handle_command(text_data)

    async def handle_command(self, text: str | None) -> None:
        action = ""
        try:
            command = Command(text)
            if (action := command.required("action", str)) == "ping":
                await self.send(f'<data id="pong" value="{time.time() * 1000:.0f}"></data>')
            elif reply := await database.write(commands.run, command, code=self.code, by=self.user):
                await self.send(reply)
        except Refused as refusal:
            await self.send(render_refusal(refusal, action))
        except Error as error:
            logger.error("The database failed: %s", error)
            await self.send(render_refusal(unavailable(), action))

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # A socket that has begun to close must not stop a push from reaching the others.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def dismiss(self, code: Close, refusal: Refused | None = None) -> None:
        self._withdraw()
        if refusal:
            await self.send(render_refusal(refusal))
        await self.close(code.value)

    @property
    def address(self) -> str:
        peer = (self.scope["client"] or [""])[0]
        return addresses.resolve(peer, header(self.scope, "x-forwarded-for"))

    def _withdraw(self) -> None:
        if self.is_admitted:
            self.is_admitted = False
            SOCKETS.dec()
            hub.remove(self)


class LobbyConsumer(LiveConsumer):
    def enter(self) -> None:
        commands.enter_lobby(self.user)


class RoomConsumer(LiveConsumer):
    def enter(self) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        seat = commands.enter_room(self.user, typed, self.address)
        self.code, self.seat_id = seat.room.code, seat.pk
