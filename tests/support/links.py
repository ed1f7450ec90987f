"""A network link on loopback that can be slow, or cut."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

from tests.support.services import free_port


class Link:
    """Passes connections from a port of its own to another. Use it in a `with` block.

    It adds `round_trip` seconds, half in each direction. With `has_handshake`, a new connection
    takes one more, as TCP's does.
    """

    def __init__(self, target_port, round_trip=0, *, has_handshake=False):
        self.round_trip, self.has_handshake = round_trip, has_handshake
        self.target_port, self.port = target_port, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._is_cut, self._cuts = False, 0

    def __enter__(self):
        self._loop, self._done = asyncio.new_event_loop(), asyncio.Event()
        listening = asyncio.start_server(self._connect, "127.0.0.1", self.port)
        self._thread = Thread(target=self._run)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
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
            runner.run(self._done.wait())
            self._server.close()

    async def _connect(self, near_reader, near_writer):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(self.round_trip * self.has_handshake)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            await asyncio.gather(
                self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
            )

    async def _carry(self, reader, writer):
        cuts, under_way = self._cuts, asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(under_way, writer))
        try:
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if cuts == self._cuts and not self._is_cut:
                        under_way.put_nowait((self._loop.time() + self.round_trip / 2, data))
            await under_way.join()
            if cuts != self._cuts or self._is_cut:
                await self._done.wait()
        finally:
            delivery.cancel()
            writer.close()

    async def _deliver(self, under_way, writer):
        while True:
            due, data = await under_way.get()
            await asyncio.sleep(due - self._loop.time())
            if not writer.is_closing():
                writer.write(data)
            under_way.task_done()
