"""Times claims on a real worker, interleaved with a stock Channels relay."""

import argparse
import asyncio
import gc
import resource
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from threading import Event, Thread

import psutil

from benchmarks.contestants import Contestant
from benchmarks.players import SEATS, RelayRoom, Sample
from benchmarks.sites import BACK_ENDS, BackEnd, back_end, machine, print_table
from tests.support.clients import Person
from tests.support.services import free_port
from tests.support.site import ROOT
from tests.support.waiting import wait_until

ROUNDS = 5
BUSY_ROOMS = 12
LIGHT_RATE = 25
LANGUAGES = ("en", "es", "de", "zh-hans")
SECONDS_A_CLAIM, CROWD_SECONDS = 8, 64
MEASURES = {
    "claims a second, flat out": lambda c: c.flat_out.rate,
    "CPU a claim, ms": lambda c: c.flat_out.a_claim(c.flat_out.cpu * 1000),
    "p50 at light load, ms": lambda c: c.light.ms(50),
    "p99 at light load, ms": lambda c: c.light.ms(99),
    "bytes a push": lambda c: c.flat_out.a_claim(c.flat_out.push_bytes),
}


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


async def compare(contestants: dict[str, Contestant]) -> None:
    """The two take turns. The ratio is the first to the second."""
    first, second = contestants.values()
    for one in (first, second):
        one.light, one.flat_out = Sample(), Sample()
    for round_number in range(ROUNDS + 1):
        for one in (second, first):
            # The first round only warms up.
            await one.saturate(one.flat_out if round_number else Sample(), 3)
            await one.pace(one.light if round_number else Sample(), 3, LIGHT_RATE)
    rows = [
        [name, f"{f(first):.1f}", f"{f(second):.1f}", f"{f(first) / f(second):.2f}"]
        for name, f in MEASURES.items()
    ]
    print_table(["measure", *contestants, "ratio"], rows)


async def against_the_relay(ours: Contestant) -> None:
    with running_relay() as (pid, url):
        relay = Contestant({pid: url}, [RelayRoom(f"{url}/room{n}/") for n in range(BUSY_ROOMS)])
        await asyncio.gather(*(room.open() for room in relay.rooms))
        await compare({"site": ours, "relay": relay})


async def beside_heavy_pages(ours: Contestant) -> None:
    with heavy_pages(*ours.workers.values()):
        await ours.pace(sample := Sample(), 8, LIGHT_RATE)
    print(f"Beside log-ins and pages: p50 {sample.ms(50):.1f} ms, p99 {sample.ms(99):.1f} ms.\n")


async def with_a_crowd(ours: Contestant, sockets: int) -> None:
    """Every room plays, at a pace that people keep."""
    kib, count = ours.kib, ours.sockets
    await ours.grow(sockets // SEATS)
    # A full collection of the players' own objects would be timed as the server's delay.
    gc.freeze()
    await ours.pace(sample := Sample(), CROWD_SECONDS, len(ours.rooms) / SECONDS_A_CLAIM)
    row = [
        *(ours.sockets, round(sample.rate), round(sample.ms(50), 1), round(sample.ms(99), 1)),
        *(ours.dropped, round((ours.kib - kib) / (ours.sockets - count))),
    ]
    heading = ["sockets", "claims a second", "p50, ms", "p99, ms", "dropped", "KiB a socket"]
    print_table(heading, [row])


@asynccontextmanager
async def running_site(
    servers: BackEnd, workers: int = 1, languages: Sequence[str] = ("en",)
) -> AsyncIterator[Contestant]:
    # Games follow each other with no countdown, so that no room sits idle.
    site = servers.site(workers=workers, timings={"COUNTDOWN": 0.001})
    with ExitStack() as stack:
        # On a thread, so that sockets which are open already go on answering pings.
        await asyncio.to_thread(stack.enter_context, site)
        contestant = Contestant.of(site)
        await contestant.grow(BUSY_ROOMS, languages)
        yield contestant


async def measure(name: str, sockets: int) -> None:
    with back_end(name) as servers:
        print(f"{servers.title}: {machine()}.\n")
        async with running_site(servers) as ours:
            await against_the_relay(ours)
            await beside_heavy_pages(ours)
            async with running_site(servers, languages=LANGUAGES) as mixed:
                await compare({"four languages a room": mixed, "one": ours})
            if servers.redis:
                async with running_site(servers, workers=2) as pair:
                    await compare({"two workers": pair, "one": ours})
            if sockets:
                async with running_site(servers) as crowded:
                    await with_a_crowd(crowded, sockets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--sockets", type=int, default=2000, help="the crowd; 0 skips it")
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        asyncio.run(measure(chosen, arguments.sockets))
