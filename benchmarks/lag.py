"""Races two players whose pings are 200 ms apart, and whose reactions are 50 ms apart."""

import argparse
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from benchmarks.sites import back_end, machine, print_table
from tests.support.clients import Person, Socket, valid_claims
from tests.support.lag import pings
from tests.support.links import Link
from tests.support.site import Site

ROUND_TRIP_SECONDS = 0.2
QUICKER_SECONDS, SLOWER_SECONDS = 0.05, 0.1
# Of the 20 or more that a deck holds.
RACES_A_GAME = 16


def react(socket: Socket, seconds: float, races: int) -> list[int]:
    """Claim this long after each new board arrives. Returns the margins by which it lost."""
    socket.until(lambda: socket.status == "playing")
    for _ in range(races):
        board = socket.board
        time.sleep(seconds)
        socket.send("claim", cards=valid_claims("normal", board)[0])
        socket.until(partial(lambda old: socket.board != old, board))
    time.sleep(2 * ROUND_TRIP_SECONDS)
    found = (re.search(r"by (\d+) ms", sentence) for _, sentence in socket.drain().refusals)
    return [int(margin[1]) for margin in found if margin]


def play(site: Site, races: int, *, is_quicker_far: bool) -> tuple[int, list[int]]:
    """The quicker player's wins, and the margins that the other was told."""
    with (
        Link(site.workers[-1].port, ROUND_TRIP_SECONDS) as link,
        closing(Person(site.url)) as quicker,
        closing(Person(site.url)) as slower,
        ThreadPoolExecutor(2) as threads,
    ):
        code = quicker.open_room(slower)
        quickers = quicker.connect(code, via=link.url if is_quicker_far else None)
        slowers = slower.connect(code, via=None if is_quicker_far else link.url)
        slowers.until(lambda: max(pings(slowers), default=0) >= ROUND_TRIP_SECONDS * 1000)
        wins = threads.submit(react, quickers, QUICKER_SECONDS, races)
        losses = threads.submit(react, slowers, SLOWER_SECONDS, races)
        quicker.post(f"rooms/{code}/start/")
        wins.result()
        return quicker.scores(code)[quicker.name], losses.result()


def measure(name: str, workers: int, games: int) -> list[list[object]]:
    rows: list[list[object]] = []
    with back_end(name) as services, services.site(workers=workers) as site:
        for is_far in (True, False):
            results = [play(site, RACES_A_GAME, is_quicker_far=is_far) for _ in range(games)]
            won = f"{sum(wins for wins, _ in results)} of {games * RACES_A_GAME}"
            margins = [margin for _, told in results for margin in told]
            median = f"{statistics.median(margins):.0f} ms" if margins else "never"
            rows.append([services.title, workers, "slow" if is_far else "fast", won, median])
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    arguments = parser.parse_args()
    print(f"{__doc__} {machine()}.\n")
    print_table(
        ["back end", "workers", "the quicker player's line", "they won", "median “was first, by”"],
        [*measure("sqlite", 1, arguments.games), *measure("postgres", 2, arguments.games)],
    )
