"""What every socket does: opening within the limits, reading commands and closing."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences import chosen_language
from accounts.refusals import Refused, database_failed, invalid, is_in_doubt
from accounts.requests import addresses
from accounts.requests.sessions import not_signed_in
from games.core.consumers import database
from games.core.consumers.commands import Caller, Command, parse
from games.core.consumers.handshake import Close, browser_language, header
from games.core.consumers.hub import hub
from games.core.metrics import SOCKETS
from games.core.queries.sockets import Credentials, Viewer
from games.core.rendering.messages import render_pong, render_refusal

SOCKETS_A_PERSON = 20
SOCKETS_AN_ADDRESS = 600
MESSAGES, WINDOW_SECONDS = 300, 5


_open: Counter[tuple[str, int | str]] = Counter()


class SocketLimits:
    """One socket's share. It is counted here, since a flood must cost less than it does to send."""

    def __init__(self, user_id: int | None, address: str, kind: str) -> None:
        self._limits: dict[tuple[str, int | str], int] = {(kind, address): SOCKETS_AN_ADDRESS}
        if user_id:
            self._limits[kind, user_id] = SOCKETS_A_PERSON
        if settings.RATE_LIMITS and any(_open[key] >= most for key, most in self._limits.items()):
            raise _too_much("too_many_sockets", _("You have too many tabs open. Close some."))
        _open.update(self._limits.keys())
        self._messages, self._window_ends = 0, 0.0

    def count_message(self) -> None:
        if (now := time.monotonic()) > self._window_ends:
            self._messages, self._window_ends = 0, now + WINDOW_SECONDS
        self._messages += 1
        if settings.RATE_LIMITS and self._messages > MESSAGES:
            raise _too_much("flooding", _("That is far too many messages."))

    def release(self) -> None:
        for key in self._limits:
            _open[key] -= 1
            if not _open[key]:
                del _open[key]


def _too_much(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.TOO_MANY_REQUESTS)


class LiveConsumer(AsyncWebsocketConsumer, ABC):
    """One socket. It takes commands, and a feed of the worker's hub sends it the changes.

    It joins no group. A channel for each socket would decode and render every change once a
    socket, and couldn't be opened while Redis is down.
    """

    commands: ClassVar[Mapping[str, Command]]
    limited_with: ClassVar[str] = "games"
    """The sockets that count towards the same limits. No other kind can crowd out a game's."""

    scope: Any
    user: User | None = None
    credentials: Credentials | None = None
    viewer = Viewer()
    language: str = settings.LANGUAGE_CODE
    """As it was when the socket opened, which is that of its page."""
    limits: SocketLimits | None = None
    topic: str | None = None
    """Set while it is in the hub."""
    code: str | None = None
    seat_id: int | None = None
    needs_whole_state = True
    checked_at: float

    @abstractmethod
    async def admit(self) -> str:
        """Refuse the caller, or return the topic to follow."""

    @abstractmethod
    async def follow(self, topic: str) -> None:
        """Join the hub."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Unlike `disconnect`, this also runs after a fault or a cancellation.
            self.withdraw()
            if self.limits:
                self.limits.release()

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit a thread of its own, to close a connection that we never open.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        # Accept before refusing, since a browser can't see why a handshake failed.
        await self.accept()
        self.credentials = self.scope["credentials"]
        self.user = self.scope["user"] if self.credentials else None
        self.language = chosen_language(self.user) or browser_language(self.scope)
        translation.activate(self.language)  # For this socket's task, and what it calls.
        try:
            user_id = self.user.pk if self.user else None
            self.limits = SocketLimits(user_id, self.address, self.limited_with)
            topic = await self.admit()
            self.viewer = await database.read(Viewer.of, self.user)
        except Refused as refusal:
            code = Close.NOT_ADMITTED if self.user else Close.SIGNED_OUT
            await self.dismiss(code if self.limits else Close.TOO_MUCH, refusal)
        except Error:
            await self.dismiss(Close.TRY_AGAIN)
        else:
            self.topic, self.checked_at = topic, time.monotonic()
            SOCKETS.inc()
            await self.follow(topic)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.topic and self.limits):
            return
        try:
            self.limits.count_message()
        except Refused as refusal:
            await self.dismiss(Close.TOO_MUCH, refusal)
        else:
            await self.handle_command(text_data, arrived_at=timezone.now())

    async def handle_command(self, text: str | None, arrived_at: datetime) -> None:
        action = ""
        try:
            message = parse(text)
            if (action := message["action"]) == "ping":
                await self.pong(round(arrived_at.timestamp() * 1000))
            else:
                await self.run(*self.command_for(action, arrived_at), message)
        except (Refused, Error) as failure:
            await self.report(failure, action)

    async def report(self, failure: Refused | Error, action: str) -> None:
        if isinstance(failure, Error):
            failure = database_failed(failure, may_have_saved=is_in_doubt(failure))
        await self.refuse(failure, action)

    async def websocket_round_trip(self, message: dict[str, Any]) -> None:
        """`serve` sends this after each ping. Only a room has a use for it."""

    def command_for(self, action: str, arrived_at: datetime) -> tuple[Command, Caller]:
        if self.user is None:
            raise not_signed_in()
        if action not in self.commands:
            raise invalid("unknown_action", _("There is no such action."))
        return self.commands[action], Caller(self.user, self.code, self.is_program, arrived_at)

    async def run(self, command: Command, caller: Caller, message: dict[str, Any]) -> None:
        await database.write(command.run, caller, message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # A socket that has begun to close must not stop a push from reaching the others.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def pong(self, now_ms: int) -> None:
        await self.send(render_pong(now_ms))

    async def refuse(self, refusal: Refused, action: str = "") -> None:
        await self.send(render_refusal(refusal, action))

    async def announce(self, html: str) -> None:
        await self.send(html)

    async def dismiss(self, code: Close, refusal: Refused | None = None) -> None:
        self.withdraw()
        if refusal:
            await self.refuse(refusal)
        await self.close(code.value)

    @property
    def is_program(self) -> bool:
        return bool(self.credentials and self.credentials.token_id)

    @property
    def address(self) -> str:
        peer = (self.scope.get("client") or [""])[0]
        return addresses.resolve(peer, header(self.scope, "x-forwarded-for"))

    def withdraw(self) -> None:
        if self.topic:
            hub.leave(self.topic, self)
            SOCKETS.dec()
            self.topic = None
