"""HTTP with a size and a deadline. By itself Twisted takes any body, at any pace."""

import asyncio
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

# Daphne would let any client move the site's root, and fails on either if it isn't ASCII.
UNUSED_HEADERS = ("Daphne-Root-Path", "Sec-WebSocket-Protocol")


class LimitedRequest(WebRequest):
    channel: Any
    content: Any
    is_stream = False
    """Whether it has begun a reply of no stated length."""

    def __init__(self, *args: Any) -> None:
        # Twisted would parse forms on the event loop. Django does it on the request's thread.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.channel.restart_deadline()

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()

    def process(self) -> Any:
        for name in UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        connection = b",".join(self.requestHeaders.getRawHeaders(b"Connection", []))
        if b"upgrade" not in connection.lower():
            # Half a handshake goes to the site, which logs what the proxy left out.
            self.requestHeaders.removeHeader("Upgrade")
        return super().process()

    def requestReceived(self, *args: Any) -> None:
        if self.requestHeaders.hasHeader("Transfer-Encoding") and not self.channel.is_discarding:
            # The API would take a body of no stated length for an empty one.
            self.state_length(self.content.tell())
        super().requestReceived(*args)

    def state_length(self, length: int) -> None:
        self.requestHeaders.removeHeader("Transfer-Encoding")
        self.requestHeaders.setRawHeaders("Content-Length", [str(length)])

    def handle_reply(self, message: Any) -> None:
        if self.server.is_stopping and message["type"] == "http.response.start":
            self.make_last()
        super().handle_reply(message)
        if message["type"] == "http.response.start":
            self.is_stream = not self.responseHeaders.hasHeader("Content-Length")

    def handle_exception(self, exception: BaseException) -> None:
        """It is too late for an error page, and a clean end would pass for the whole stream."""
        if self.is_stream:
            self.channel.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def make_last(self) -> None:
        self.channel.persistent = False
        self.setHeader("Connection", "close")


class LimitedConnection(HTTPChannel):
    """A client has CLIENT_DEADLINE to send a request, and as long to read the reply and ask again.

    A request whose body is too large goes on to the site at once, with its length and without
    its body. The site answers 413.
    """

    transport: Any
    requestFactory: Any
    # How long a connection that is past its deadline may take to close politely.
    abortTimeout = 1
    is_discarding = False
    _chunked_bytes = 0

    def connectionMade(self) -> None:
        self.requestFactory = LimitedRequest
        self._has_room = asyncio.Event()
        self._has_room.set()
        super().connectionMade()
        self.restart_deadline()

    def restart_deadline(self) -> None:
        self.setTimeout(settings.CLIENT_DEADLINE.total_seconds())

    def pauseProducing(self) -> None:
        """Twisted calls this when the client's buffer is full."""
        self._has_room.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._has_room.set()
        super().resumeProducing()

    async def wait_for_reader(self) -> None:
        try:
            async with asyncio.timeout(settings.CLIENT_DEADLINE.total_seconds()):
                await self._has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def resetTimeout(self) -> None:
        """Twisted would start the wait again at every byte."""

    def dataReceived(self, data: bytes) -> None:
        if not self.is_discarding:
            super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if self.transport.producerPaused:
            # It asks for more before it has read the last reply, and replies would pile up.
            self.loseConnection()
        else:
            super().lineReceived(line)

    def allHeadersReceived(self) -> None:
        self._chunked_bytes = 0
        if self.length and self.length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._discard_body(self.length)
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.length is None:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._discard_body(self._chunked_bytes)
                self.allContentReceived()
        if not self.is_discarding:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        if self.is_discarding:
            self.requests[-1].make_last()
        super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        if not self.persistent:  # Twisted would wait for ever for the last reply to be read.
            self.restart_deadline()
        super().requestDone(request)

    def loseConnection(self) -> None:
        if self.is_discarding:
            # Closing with data unread resets the connection, and the client never sees the 413.
            self.transport.loseWriteConnection()
        else:
            super().loseConnection()

    def _discard_body(self, length: int) -> None:
        self.is_discarding, self.length = True, 0
        request = self.requests[-1]
        request.content = BytesIO()
        request.state_length(length)
        request.requestHeaders.removeHeader("Expect")
        request.requestHeaders.removeHeader("Upgrade")
