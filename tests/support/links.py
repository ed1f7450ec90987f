"""A network link on loopback that can be cut."""

import asyncio
import socket
from contextlib import contextmanager, suppress
from threading import Thread

from tests.support.services import free_port


class Link:
    """Passes connections from a port of its own to another. Use it in a `with` block."""

    def __init__(self, target_port):
        self.target_port, self.port = target_port, free_port()
        self._is_cut, self._cuts = False, 0

    def __enter__(self):
        self._loop, self._done = asyncio.new_event_loop(), asyncio.Event()
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self._thread = Thread(target=self._run)
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    @contextmanager
    def cut(self):
        """Nothing gets through, and nobody is told. Afterwards only new connections work."""
        self._is_cut, self._cuts = True, self._cuts + 1
        try:
            yield
        finally:
            self._is_cut, self._cuts = False, self._cuts + 1

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            server = runner.run(asyncio.start_server(self._connect, sock=self._listener))
            runner.run(self._done.wait())
            server.close()

    async def _connect(self, near_reader, near_writer):
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            await asyncio.gather(
                self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
            )

    async def _carry(self, reader, writer):
        cuts = self._cuts
        try:
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if cuts == self._cuts and not self._is_cut:
                        writer.write(data)
            if cuts != self._cuts or self._is_cut:
                await self._done.wait()
        finally:
            writer.close()
