"""Times how soon a racer's own board comes back, in a race of 100 on one worker."""

import argparse
import asyncio
import gc
import json
import time

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.players import CARD, Sample
from benchmarks.sites import BACK_ENDS, back_end, machine, print_table
from games.engine import MODES
from tests.support.clients import Person

SECONDS_A_CLAIM, CLAIMS_EACH = 3, 12
PATHS = {"pages": "/ws/rooms/{}/", "the stream": "/ws/v1/rooms/{}/"}


def board_in(message: str) -> list[str]:
    """Without parsing a hundred players, which would slow the racers who share this process."""
    if message.startswith("{"):
        return json.loads("[" + message.partition('"board": [')[2].partition("]")[0] + "]")
    return CARD.findall(message)


class Racer:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.board, self.messages = socket, [], 0
        self.has_new_board = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for message in self.socket:
            self.messages += 1
            if (board := board_in(str(message))) and board != self.board:
                self.board = board
                self.has_new_board.set()

    async def race(self, sample: Sample, first_at: float) -> None:
        for turn in range(CLAIMS_EACH):
            await asyncio.sleep(first_at + turn * SECONDS_A_CLAIM - time.perf_counter())
            cards = next(MODES["normal"].pattern.find(self.board))
            self.has_new_board.clear()
            started = time.perf_counter()
            await self.socket.send(json.dumps({"action": "claim", "cards": cards}))
            await asyncio.wait_for(self.has_new_board.wait(), 30)
            sample.latencies.append(time.perf_counter() - started)


async def run_race(people: list[Person], code: str, path: str) -> list[float]:
    host, racers = people[0], []
    for person in people:
        socket = await connect(
            host.url.replace("http", "ws") + path.format(code),
            origin=host.url,
            additional_headers={"Cookie": person.cookie_header},
            proxy=None,
            compression=None,
            ping_interval=None,
        )
        racers.append(Racer(socket))
    await asyncio.sleep(SECONDS_A_CLAIM)
    for racer in racers:
        racer.has_new_board.clear()
    await asyncio.to_thread(host.start, code)
    await asyncio.wait_for(asyncio.gather(*(each.has_new_board.wait() for each in racers)), 30)
    gc.freeze()
    sample, started, heard = Sample(), time.perf_counter(), racers[0].messages
    gap = SECONDS_A_CLAIM / len(racers)
    await asyncio.gather(*(r.race(sample, started + n * gap) for n, r in enumerate(racers)))
    updates = (racers[0].messages - heard - CLAIMS_EACH) / (time.perf_counter() - started)
    await asyncio.gather(*(racer.socket.close() for racer in racers))
    await asyncio.to_thread(host.post, f"rooms/{code}/end/")
    return [round(sample.ms(50), 1), round(sample.ms(99), 1), round(updates, 1)]


def measure(name: str, racers: int) -> None:
    with back_end(name) as servers, servers.site(timings={"OFFLINE_AFTER": 600}) as site:
        print(f"{servers.title}: {racers} racers, {machine()}.\n")
        host, *others = people = [Person(site.url) for _ in range(racers)]
        code = host.post("rooms/", format="race")["code"]
        for person in others:
            person.post(f"rooms/{code}/join/")
        rows = [[over, *asyncio.run(run_race(people, code, path))] for over, path in PATHS.items()]
        print_table(["over", "p50, ms", "p99, ms", "others' updates a second"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--racers", type=int, default=100)
    arguments = parser.parse_args()
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        measure(chosen, arguments.racers)
