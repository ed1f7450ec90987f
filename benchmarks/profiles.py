"""Times the profile of a player with 10,000 solo games against that of one with 1,000."""

import argparse
import time
from statistics import median

from benchmarks.sites import BACK_ENDS, add_clutter, back_end, machine, print_table
from tests.support.clients import Person

ROUNDS = 40
FEW, MANY = 1000, 10_000
# Over how many days the games are spread, and the query string.
VIEWS = {
    "as it opens": (365, ""),
    "last 30 days": (365, "?period=month"),
    "all time": (365, "?period=all"),
    "as it opens, with every game in the last four weeks": (28, ""),
}


def measure(name: str) -> None:
    rows: list[list[object]] = []
    with back_end(name) as servers, servers.site() as site:
        for days in {days for days, _ in VIEWS.values()}:
            for count in (FEW, MANY):
                add_clutter(site, "solo_player", f"Keen {days}x{count}", count, days)
        visitor = Person(site.url)
        for view, (days, query) in VIEWS.items():
            times: dict[int, list[float]] = {FEW: [], MANY: []}
            for count in [FEW, MANY] * ROUNDS:
                started = time.perf_counter()
                page = visitor.http.get(f"/players/Keen {days}x{count}/{query}").raise_for_status()
                times[count].append((time.perf_counter() - started) * 1000)
            few, many = map(median, times.values())
            size = len(page.content) // 1000
            rows.append([view, f"{few:.0f}", f"{many:.0f}", f"{many / few:.2f}", size])
    print(f"{servers.title}: {machine()}.\n")
    print_table(["view", f"{FEW:,} games, ms", f"{MANY:,} games, ms", "ratio", "KB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    arguments = parser.parse_args()
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        measure(chosen)
