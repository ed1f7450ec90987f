"""Times requests with and without a long past behind them, in turn."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks.sites import add_clutter, print_table
from tests.support.clients import Person
from tests.support.site import Site

ROUNDS = 30
VISITORS, BLOCKS = 2000, 1000


def compare(cluttered: Callable[[], object], fresh: Callable[[], object]) -> list[str]:
    times: dict[Callable[[], object], list[float]] = {cluttered: [], fresh: []}
    for request in [*times] * ROUNDS:
        started = time.perf_counter()
        request()
        times[request].append((time.perf_counter() - started) * 1000)
    with_past, without = map(median, times.values())
    return [f"{with_past:.1f}", f"{without:.1f}", f"{with_past / without:.2f}"]


def measure_growth(site: Site) -> None:
    with closing(Person(site.url)) as host, closing(Person(site.url)) as visitor:
        rooms = [host.open_room(), host.open_room()]
        add_clutter(site, "past_visitors", rooms[0], VISITORS)

        def drop_in(code: str) -> None:
            for step in ("join", "leave"):
                visitor.request("POST", f"rooms/{code}/{step}/").raise_for_status()

        def open_settings(person: Person) -> None:
            person.http.get("/accounts/settings/").raise_for_status()

        visits = compare(*(partial(drop_in, code) for code in rooms))
        add_clutter(site, "blocks", host.name, BLOCKS)
        settings = compare(*(partial(open_settings, person) for person in (host, visitor)))
    print_table(
        ["request", "ms", "ms with none", "ratio"],
        [
            [f"join and leave, with {VISITORS:,} past visitors", *visits],
            [f"the settings page, with {BLOCKS:,} blocks", *settings],
        ],
    )
