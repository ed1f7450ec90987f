"""Compares a claim in a race of 100 in teams with one in a plain race, on one worker."""

import argparse
import asyncio
from statistics import fmean

from benchmarks.cpu import cpu_ms
from benchmarks.race import CLAIMS_EACH, PATHS, run_race
from benchmarks.sites import BACK_ENDS, back_end, machine, print_table
from games.engine.teams import TEAMS
from tests.support.clients import Person
from tests.support.site import Site

# In this order, a machine that slowly speeds up or slows down favours neither.
TEAMS_BY_RUN = (0, len(TEAMS), len(TEAMS), 0)


def race(site: Site, people: list[Person], code: str, path: str, teams: int) -> tuple[float, float]:
    """A claim's median wait, and its share of all the worker's CPU from connecting to the end."""
    people[0].request("PATCH", f"rooms/{code}/", teams=teams).raise_for_status()
    with cpu_ms([site]) as spent:
        p50, *_ = asyncio.run(run_race(people, code, path))
    return p50, spent[0] / len(people) / CLAIMS_EACH


def measure(name: str, racers: int) -> None:
    with back_end(name) as servers, servers.site(timings={"OFFLINE_AFTER": 600}) as site:
        print(f"{servers.title}: {racers} racers, {machine()}.\n")
        host, *others = people = [Person(site.url) for _ in range(racers)]
        code = host.post("rooms/", format="race")["code"]
        for person in others:
            person.post(f"rooms/{code}/join/")
        rows = []
        for over, path in PATHS.items():
            runs = [(teams, race(site, people, code, path, teams)) for teams in TEAMS_BY_RUN]
            for place, figure in enumerate(("p50, ms", "CPU a claim, ms")):
                plain = fmean(run[place] for teams, run in runs if not teams)
                in_teams = fmean(run[place] for teams, run in runs if teams)
                ratio = f"{in_teams / plain:.2f}"
                rows.append([over, figure, f"{plain:.1f}", f"{in_teams:.1f}", ratio])
        print_table(["over", "figure", "plain", "in six teams", "ratio"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--racers", type=int, default=100)
    arguments = parser.parse_args()
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        measure(chosen, arguments.racers)
