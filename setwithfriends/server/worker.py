import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

from setwithfriends.server.http import LimitedConnection
from setwithfriends.server.sockets import MAX_FRAME_BYTES, LimitedSocket

# After a restart, every socket comes back at once.
BACKLOG = 2048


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
