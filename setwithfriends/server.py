"""Daphne, with the limits that it lacks."""

from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

# Sockets refuse messages over 4 KiB with a reason. Past this size daphne hangs up unread.
MAX_FRAME_BYTES = 64 * 1024
MAX_UNREAD_BYTES = 512 * 1024
# After a restart, every socket comes back at once.
BACKLOG = 2048


class LimitedServer(Server):
    def __init__(self, host: str, port: int, on_ready: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(  # type: ignore[no-untyped-call]
            get_default_application(),
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ping_interval=5,
            ping_timeout=10,
            ready_callable=on_ready,
        )

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)  # type: ignore[no-untyped-call]
        if isinstance(protocol, WebSocketProtocol):
            transport: Any = protocol.transport
            transport.bufferSize = MAX_UNREAD_BYTES
            transport.unregisterProducer()  # The HTTP connection that was upgraded.
            transport.registerProducer(HangUpWhenFull(transport), streaming=True)


class HangUpWhenFull:
    """Twisted asks a producer to pause when its client stops reading. A room can't wait."""

    def __init__(self, transport: Any) -> None:
        self.transport = transport

    def pauseProducing(self) -> None:  # noqa: N802
        self.transport.abortConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        pass

    def stopProducing(self) -> None:  # noqa: N802
        pass
