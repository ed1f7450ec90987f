"""Times the daily's page and a profile, with 5,000 solvers and a long streak, and with a tenth."""

import argparse
import time
from statistics import median
from urllib.parse import quote

from benchmarks.sites import BACK_ENDS, add_clutter, back_end, machine, print_table
from tests.support.clients import Person
from tests.support.site import Site

LOADS = 40


def visits_to(site: Site, solvers: int, days: int) -> dict[str, tuple[Person, str]]:
    """The regular is last in today's table, where a place is the dearest to count."""
    regular, visitor = Person(site.url).sign_up(), Person(site.url, guest=False)
    add_clutter(site, "daily_solvers", solvers - 1)
    add_clutter(site, "past_dailies", regular.name, days)
    assert f"{solvers:,} players solved it" in visitor.http.get("/daily/").text
    return {
        "the daily, for a visitor": (visitor, "/daily/"),
        "the daily, for its slowest solver": (regular, "/daily/"),
        "that solver's own profile": (regular, f"/players/{quote(regular.name)}/"),
    }


def measure(name: str, solvers: int, days: int) -> None:
    with back_end(name) as servers, servers.site() as tenth, servers.site() as full:
        visits = visits_to(tenth, solvers // 10, days // 10), visits_to(full, solvers, days)
        times: dict[str, tuple[list[float], list[float]]] = {page: ([], []) for page in visits[0]}
        for page in list(times) * LOADS:
            for pages, taken in zip(visits, times[page], strict=True):
                person, path = pages[page]
                started = time.perf_counter()
                person.http.get(path).raise_for_status()
                taken.append((time.perf_counter() - started) * 1000)
    print(f"{servers.title}: {solvers:,} solvers, a streak of {days:,} days, {machine()}.\n")
    print_table(
        ["page", "ms", "× a tenth of both"],
        [[p, f"{median(b):.0f}", f"{median(b) / median(a):.2f}"] for p, (a, b) in times.items()],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--solvers", type=int, default=5000)
    parser.add_argument("--days", type=int, default=3650)
    arguments = parser.parse_args()
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        measure(chosen, arguments.solvers, arguments.days)
