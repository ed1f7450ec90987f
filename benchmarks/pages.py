"""Times the pages that read history, with a full site's data and with a tenth of it."""

import argparse
import time
from statistics import median
from urllib.parse import quote

from benchmarks.sites import BACK_ENDS, back_end, machine, print_table
from tests.support.clients import PASSWORD, Person
from tests.support.site import Site

ROUNDS = 60
OWN_PROFILE = "profile, with its owner's insights"

# The viewer is last on Normal's rating board, whose own rank is then the dearest to count.
PREPARE = f"""
from django.db import connection
viewer = Standing.objects.filter(mode="normal", kind="rating").last().user
keenest = User.objects.order_by("pk").first()
for user in (viewer, keenest):
    user.set_password({PASSWORD!r})
    user.save()
with connection.cursor() as cursor:
    if connection.vendor == "sqlite":
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    else:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("SELECT pg_database_size(current_database())")
    print(viewer, keenest, keenest.participations.count(), cursor.fetchone()[0], sep="\\n")
"""


class Filled:
    def __init__(self, site: Site, players: int, games: int) -> None:
        site.manage("seed", f"--players={players}", f"--games={games}", check=True)
        printed = site.manage("shell", "-v0", "-c", PREPARE, check=True).stdout
        self.viewer, self.keenest, self.profile_games, size = printed.splitlines()
        self.site, self.bytes_a_game = site, int(size) // games
        profile = f"/players/{quote(self.keenest)}/"
        self.pages = {
            "log-in": "/accounts/login/",
            "lobby": "/",
            "profile": profile,
            OWN_PROFILE: profile,
            "profile, filtered": f"{profile}?mode=chain&company=multiplayer",
            "top rating": "/leaderboards/?kind=rating",
        } | {
            f"{title}, {period}": f"/leaderboards/?kind={kind}&period={period}"
            for kind, title in (("time", "fastest solo"), ("sets", "most Sets"))
            for period in ("day", "week", "month", "all")
        }
        self.times: dict[str, list[float]] = {name: [] for name in self.pages}

    def log_in(self) -> None:
        self.person = Person(self.site.url, guest=False).log_in(self.viewer)
        self.owner = Person(self.site.url, guest=False).log_in(self.keenest)

    def load(self, name: str) -> None:
        started = time.perf_counter()
        (self.owner if name == OWN_PROFILE else self.person).http.get(
            self.pages[name]
        ).raise_for_status()
        self.times[name].append((time.perf_counter() - started) * 1000)

    def ms(self, name: str) -> float:
        return median(self.times[name])


def measure(name: str, players: int, games: int) -> None:
    with back_end(name) as servers:
        tenth = Filled(servers.site(), players // 10, games // 10)
        full = Filled(servers.site(), players, games)
        with tenth.site, full.site:
            tenth.log_in()
            full.log_in()
            for page in list(full.pages) * ROUNDS:
                tenth.load(page)
                full.load(page)

    print(f"{servers.title}: {players:,} players, {games:,} games, {machine()}.")
    print(
        f"The profile has {full.profile_games} games. A game takes {full.bytes_a_game:,} bytes.\n"
    )
    print_table(
        ["page", "ms", "× a tenth of the data", "× the log-in page"],
        [
            [
                page,
                *(f"{full.ms(page) / unit:.1f}" for unit in (1, tenth.ms(page), full.ms("log-in"))),
            ]
            for page in full.pages
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS)
    parser.add_argument("--players", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=200_000)
    arguments = parser.parse_args()
    for chosen in [arguments.back_end] if arguments.back_end else BACK_ENDS:
        measure(chosen, arguments.players, arguments.games)
