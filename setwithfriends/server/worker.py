"""One worker's server, and how it stops. SIGTERM and Ctrl+C always end the process."""

import asyncio
import logging
import math
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from threading import Timer
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

from setwithfriends.server.http import LimitedConnection, LimitedRequest
from setwithfriends.server.sockets import MAX_FRAME_BYTES, LimitedSocket

# After a restart, every socket comes back at once.
BACKLOG = 2048
logger = logging.getLogger(__name__)
# After STOP_GRACE, the time that Python has to end its threads and close the database.
EXIT_SECONDS = 2


class LimitedServer(Server):
    http_factory: Any
    is_stopping = False
    _listener: Any

    def __init__(self, host: str, port: int, on_ready: Callable[[], None]) -> None:
        def ready() -> None:
            self.http_factory.protocol = LimitedConnection
            self.ws_factory.protocol = LimitedSocket
            on_ready()

        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            get_default_application(),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=False,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ping_interval=math.inf,
            ready_callable=ready,
        )

    def listen_success(self, port: Any) -> None:
        self._listener = port
        super().listen_success(port)

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        """Daphne would keep in memory all that a stream's reader hasn't taken yet.

        Other replies don't wait, since they hold their database connection until they are sent.
        """
        await super().handle_reply(protocol, message)
        is_stream = isinstance(protocol, LimitedRequest) and protocol.is_stream
        if is_stream and message.get("more_body") and protocol.channel:
            await protocol.channel.wait_for_reader()

    def stop_gracefully(self) -> None:
        """Sends sockets elsewhere, and gives requests STOP_GRACE to finish. Safe in a signal."""
        self.is_stopping = True
        asyncio.run_coroutine_threadsafe(self._drain(), twisted_loop)

    async def _drain(self) -> None:
        self._listener.stopListening()
        for connection in list(self.connections):
            if isinstance(connection, LimitedSocket):
                connection.close_for_restart()
        with suppress(TimeoutError):
            async with asyncio.timeout(settings.STOP_GRACE.total_seconds()):
                # Daphne has no event for this. It forgets finished connections once a second.
                while self._is_busy():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        self.stop()

    def _is_busy(self) -> bool:
        return any(
            "disconnected" not in details
            or ("application_instance" in details and not details["application_instance"].done())
            for details in self.connections.values()
        )


def exit_at_signal() -> None:
    """For the start, when each step is a transaction or can be done again.

    A container's first process gets no signal for which it has no handler.
    """
    _handle(lambda *args: os._exit(0))


def stop_at_signal(stop: Callable[[], None]) -> None:
    def begin(*args: object) -> None:
        _handle(lambda *args: None)
        # Python waits for its threads before it exits, and one may be stuck on a frozen database.
        deadline = Timer(settings.STOP_GRACE.total_seconds() + EXIT_SECONDS, _give_up)
        deadline.daemon = True
        deadline.start()
        stop()

    _handle(begin)


def _give_up() -> None:
    logger.warning("Stopping without waiting any longer for unfinished work.")
    os._exit(0)


def _handle(handler: Callable[..., None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handler)
