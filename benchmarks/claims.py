"""Times claims on a real worker, interleaved with a stock Channels relay."""

import argparse
import asyncio
import itertools
import resource
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from threading import Event, Thread

import psutil

from benchmarks.players import SEATS, GameRoom, RelayRoom, Room, Sample
from benchmarks.sites import BACK_ENDS, back_end, machine, print_table
from tests.support.clients import Person
from tests.support.services import free_port
from tests.support.site import ROOT, Site
from tests.support.waiting import wait_until

ROUNDS = 5
BUSY_ROOMS = 12
LIGHT_RATE = 25
CLAIMS_A_GAME = 24


class Contestant:
    def __init__(self, pid: int, rooms: Sequence[Room]) -> None:
        self.process, self.rooms = psutil.Process(pid), list(rooms)
        self.light, self.flat_out = Sample(), Sample()

    @property
    def kib(self) -> float:
        return self.process.memory_info().rss / 1024

    @asynccontextmanager
    async def measuring(self, sample: Sample) -> AsyncIterator[None]:
        started, cpu = time.perf_counter(), sum(self.process.cpu_times()[:2])
        yield
        sample.seconds += time.perf_counter() - started
        sample.cpu += sum(self.process.cpu_times()[:2]) - cpu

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

    async def grow(self, url: str, rooms: int) -> None:
        while len(self.rooms) < rooms:
            room = await asyncio.to_thread(GameRoom, url)
            await room.open()
            self.rooms.append(room)


@contextmanager
def running_relay() -> Iterator[tuple[int, str]]:
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "daphne",
        "-v0",
        "-p",
        str(port),
        "benchmarks.relay:application",
    ]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            wait_until(psutil.Process(process.pid).net_connections, "the relay")
            yield process.pid, f"ws://127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def heavy_pages(url: str) -> Iterator[None]:
    """Someone who never stops failing to log in, and loading the heaviest lesson."""
    done = Event()

    def pester() -> None:
        visitor = Person(url, guest=False)
        while not done.is_set():
            visitor.submit("/accounts/login/", username="nobody", password="wrong")
            visitor.http.get("/learn/")

    (thread := Thread(target=pester)).start()
    yield
    done.set()
    thread.join()


async def against_the_relay(site: Site, ours: Contestant) -> None:
    with running_relay() as (pid, url):
        relay = Contestant(pid, [RelayRoom(f"{url}/room{n}/") for n in range(BUSY_ROOMS)])
        await asyncio.gather(*(room.open() for room in relay.rooms))
        await ours.grow(site.url, BUSY_ROOMS)
        for round_number in range(ROUNDS + 1):
            for one in (relay, ours):
                # The first round only warms up.
                await one.saturate(one.flat_out if round_number else Sample(), 3)
                await one.pace(one.light if round_number else Sample(), 3, LIGHT_RATE)
        with heavy_pages(site.url):
            await ours.pace(pestered := Sample(), 8, LIGHT_RATE)

    measures = {
        "claims a second, flat out": lambda c: c.flat_out.rate,
        "CPU a claim, ms": lambda c: c.flat_out.a_claim(c.flat_out.cpu * 1000),
        "p50 at light load, ms": lambda c: c.light.ms(50),
        "p99 at light load, ms": lambda c: c.light.ms(99),
        "bytes a push": lambda c: c.flat_out.a_claim(c.flat_out.push_bytes),
    }
    rows = [
        [name, f"{f(ours):.1f}", f"{f(relay):.1f}", f"{f(ours) / f(relay):.2f}"]
        for name, f in measures.items()
    ]
    rows.append(
        [
            "p50 and p99 beside log-ins and pages, ms",
            f"{pestered.ms(50):.1f}, {pestered.ms(99):.1f}",
            "",
            "",
        ]
    )
    print_table(["measure", "site", "relay", "ratio"], rows)


async def with_a_crowd(site: Site, ours: Contestant, sockets: int) -> None:
    rate, rows = ours.flat_out.rate / 2, []
    for count in (sockets // 10, sockets):
        await ours.grow(site.url, count // SEATS)
        # Otherwise all the games would end in the same second.
        for number, room in enumerate(ours.rooms):
            for _ in range(1 + number % CLAIMS_A_GAME):
                await room.claim(Sample())
        await ours.pace(sample := Sample(), 15, rate)
        dropped = sum(s.close_code is not None for room in ours.rooms for s in room.sockets)
        rows.append(
            [
                count,
                round(sample.rate),
                round(sample.ms(50), 1),
                round(sample.ms(99), 1),
                dropped,
                round(ours.kib),
            ]
        )
    print_table(
        ["sockets", "claims a second", "p50, ms", "p99, ms", "dropped", "memory, KiB"], rows
    )
    few, many = rows
    kib = (many[5] - few[5]) / (many[0] - few[0])
    print(f"p50 ratio {many[2] / few[2]:.2f}; {kib:.0f} KiB a socket.\n")


async def measure(name: str, sockets: int) -> None:
    # Games follow each other with no countdown, so that no room sits idle.
    with back_end(name) as servers, servers.site(timings={"COUNTDOWN": 0.001}) as site:
        print(f"{servers.title}: one worker, {machine()}.\n")
        ours = Contestant(site.workers[0].process.pid, [])
        await against_the_relay(site, ours)
        if sockets:
            await with_a_crowd(site, ours, sockets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--sockets", type=int, default=2000, help="the crowd; 0 skips it")
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        asyncio.run(measure(chosen, arguments.sockets))
