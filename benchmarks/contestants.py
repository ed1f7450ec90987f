"""A server under measurement, and the ways in which its rooms can load it."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import psutil

from benchmarks.players import SEATS, GameRoom, Room, Sample
from tests.support.site import Site

CLAIMS_A_GAME = 24


class Contestant:
    def __init__(self, workers: dict[int, str], rooms: Sequence[Room] = ()) -> None:
        """`workers` has the address of each process, by its id."""
        self.workers, self.rooms = workers, list(rooms)
        self.light, self.flat_out = Sample(), Sample()

    @classmethod
    def of(cls, site: Site) -> "Contestant":
        return cls({worker.process.pid: worker.url for worker in site.workers})

    @property
    def cpu(self) -> float:
        return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in self.workers)

    @property
    def kib(self) -> float:
        return sum(psutil.Process(pid).memory_info().rss for pid in self.workers) / 1024

    @property
    def sockets(self) -> int:
        return len(self.rooms) * SEATS

    @property
    def dropped(self) -> int:
        return sum(s.close_code is not None for room in self.rooms for s in room.sockets)

    @asynccontextmanager
    async def measuring(self, sample: Sample) -> AsyncIterator[None]:
        started, cpu = time.perf_counter(), self.cpu
        yield
        sample.seconds += time.perf_counter() - started
        sample.cpu += self.cpu - cpu

    async def saturate(self, sample: Sample, seconds: float) -> None:
        """Each room claims again as soon as its last claim has reached everyone."""
        deadline = time.perf_counter() + seconds

        async def play(room: Room) -> None:
            while time.perf_counter() < deadline:
                await room.claim(sample)

        async with self.measuring(sample):
            await asyncio.gather(*map(play, self.rooms))

    async def pace(self, sample: Sample, seconds: float, rate: float) -> None:
        """The rooms take turns to claim, on a fixed schedule however slow the answers are."""
        started = time.perf_counter()

        async def play(first: int, room: Room) -> None:
            for tick in range(first, int(seconds * rate), len(self.rooms)):
                await asyncio.sleep(started + tick / rate - time.perf_counter())
                await room.claim(sample)

        async with self.measuring(sample):
            await asyncio.gather(*itertools.starmap(play, enumerate(self.rooms)))

    async def grow(self, rooms: int, languages: Sequence[str] = ("en",)) -> None:
        """Each new room is a claim further on, so that the games don't all end together."""
        while len(self.rooms) < rooms:
            room = await asyncio.to_thread(GameRoom, *self.workers.values(), languages=languages)
            await room.open()
            for _ in range(1 + len(self.rooms) % CLAIMS_A_GAME):
                await room.claim(Sample())
            self.rooms.append(room)
