"""Watches a worker's memory while people keep arriving, playing and leaving."""

import argparse
import asyncio
import time

from benchmarks.contestants import Contestant
from benchmarks.players import SEATS
from benchmarks.sites import back_end, machine, print_table

ROOMS = 25


async def measure(minutes: int) -> None:
    with back_end("sqlite") as servers, servers.site(timings={"COUNTDOWN": 0.001}) as site:
        worker = Contestant.of(site)
        started, left, rows = time.monotonic(), 0, []
        for minute in range(1, minutes + 1):
            while time.monotonic() < started + 60 * minute:
                await worker.grow(ROOMS)
                await worker.rooms.pop(0).close()
                left += SEATS
                await asyncio.sleep(0.25)
            rows.append([minute, left, f"{worker.kib / 1024:.1f}"])
    print(f"{ROOMS * SEATS} sockets open at a time, {machine()}.\n")
    print_table(["minute", "people come and gone", "memory, MiB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    asyncio.run(measure(parser.parse_args().minutes))
