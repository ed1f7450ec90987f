"""Watches a worker's memory, and the claims of two rooms, while a player's games are exported."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import closing

import httpx

from benchmarks.bystanders import ROOMS, keep_claiming
from benchmarks.contestants import Contestant
from benchmarks.players import Sample
from benchmarks.sites import BACK_ENDS, add_clutter, back_end, machine, print_table
from tests.support.clients import Person

# Just within the time for which a reader may keep the server waiting.
STALL_SECONDS = 25
IDLE_SECONDS = 10
CROWD = 10


async def read(url: str, stall: float = 0) -> int:
    """Returns the number of lines."""
    async with (
        httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client,
        client.stream("GET", url) as reply,
    ):
        reply.raise_for_status()
        await asyncio.sleep(stall)
        return sum([part.count(b"\n") async for part in reply.aiter_bytes()])


async def read_whole(url: str, games: int, stall: float = 0) -> None:
    if (lines := await read(url, stall)) != games:
        raise RuntimeError(f"The export had {lines} lines for {games} games.")


async def crowd(url: str) -> None:
    """They all hang up before the end."""
    readers = [asyncio.create_task(read(url)) for _ in range(CROWD)]
    finished, _ = await asyncio.wait(readers, timeout=IDLE_SECONDS)
    for reader in finished:
        reader.result()
    for reader in readers:
        reader.cancel()


async def beside(worker: Contestant, work: Awaitable[object]) -> tuple[float, float, Sample]:
    """The seconds that the work took, the most that memory rose in MB, and the claims."""
    started, before, task = time.perf_counter(), worker.kib, asyncio.ensure_future(work)
    claims, most = Sample(), before
    playing = asyncio.gather(*(keep_claiming(room, claims, task) for room in worker.rooms))
    while not task.done():
        most = max(most, worker.kib)
        await asyncio.sleep(0.05)
    await asyncio.gather(task, playing)
    return time.perf_counter() - started, (most - before) * 1024 / 1e6, claims


async def measure(worker: Contestant, url: str, games: int) -> None:
    await worker.grow(ROOMS)
    runs = {
        "nothing": await beside(worker, asyncio.sleep(IDLE_SECONDS)),
        "one export": await beside(worker, read_whole(url, games)),
        f"one whose reader stalls for {STALL_SECONDS} s": await beside(
            worker, read_whole(url, games, STALL_SECONDS)
        ),
        f"{CROWD} at once, which then hang up": await beside(worker, crowd(url)),
        "nothing, just afterwards": await beside(worker, asyncio.sleep(IDLE_SECONDS)),
    }
    idle_ms = runs["nothing"][2].ms(50)
    print_table(
        ["beside", "seconds", "memory's rise, MB", "a claim's p50, ms", "ratio", "worst, ms"],
        [
            [
                *(name, round(seconds), f"{rise:.1f}", f"{claims.ms(50):.1f}"),
                *(f"{claims.ms(50) / idle_ms:.1f}", round(max(claims.latencies) * 1000)),
            ]
            for name, (seconds, rise, claims) in runs.items()
        ],
    )


def main(names: Sequence[str], games: int) -> None:
    for name in names:
        with back_end(name) as servers, servers.site(timings={"COUNTDOWN": 0.001}) as site:
            with closing(Person(site.url)) as player:
                add_clutter(site, "solo_games", player.name, games)
            print(f"{servers.title}: {games:,} games, {machine()}.\n")
            url = f"{site.url}/api/v1/players/{player.name}/games.ndjson"
            asyncio.run(measure(Contestant.of(site), url, games))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--games", type=int, default=10_000)
    arguments = parser.parse_args()
    main([arguments.back_end] if arguments.back_end else BACK_ENDS, arguments.games)
