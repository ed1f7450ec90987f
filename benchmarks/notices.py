"""Measures what signed-in people on other pages cost a worker, and what a notice costs among them.

Two sites run at once, one with a crowd and one with a few people, and take turns.
"""

import argparse
import asyncio
import resource
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psycopg
from websockets.asyncio.client import ClientConnection

from benchmarks.contestants import Contestant
from benchmarks.cpu import cpu_ms
from benchmarks.players import dial, next_with
from benchmarks.presence import CountingPostgres
from benchmarks.sites import add_clutter, machine, print_table
from tests.support.clients import Person
from tests.support.services import new_database
from tests.support.site import Site

FEW, AT_ONCE = 20, 20
STATEMENTS = """
    SELECT sum(calls) FROM pg_stat_statements
    WHERE dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class Crowd:
    """People who each have a page open, and two among them who have played each other."""

    def __init__(self, site: Site, size: int) -> None:
        self.site, self.size, self.worker = site, size, Contestant.of(site)
        self.sender, self.recipient = Person(site.url), Person(site.url)
        self.sender.start(played := self.sender.open_room(self.recipient))
        self.sender.post(f"rooms/{played}/end/")
        self.code, self.waits = self.sender.open_room(), list[float]()
        self.database = psycopg.connect(site.env["DATABASE_URL"], autocommit=True)
        self.database.execute("CREATE EXTENSION pg_stat_statements")

    async def arrive(self) -> None:
        keys = self.site.folder / "sessions"
        await asyncio.to_thread(add_clutter, self.site, "sessions", self.size, str(keys))
        self.tray = await self._open(self.recipient.cookie_header)
        before, self.sockets = self.worker.kib, []
        cookies = [
            self.recipient.cookie_header.replace(self.recipient.session_key, key)
            for key in keys.read_text().split()
        ]
        for start in range(0, self.size, AT_ONCE):
            self.sockets += await asyncio.gather(*map(self._open, cookies[start : start + AT_ONCE]))
        self.kib_a_person = (self.worker.kib - before) / self.size

    async def notify(self) -> None:
        """One invitation, timed from the sender's request to the recipient's socket."""
        started, path = time.perf_counter(), f"rooms/{self.code}/invitations/"
        sent = await asyncio.to_thread(self.sender.post, path, name=self.recipient.name)
        await next_with(self.tray, "invites you")
        self.waits.append(time.perf_counter() - started)
        await asyncio.to_thread(self.recipient.request, "DELETE", f"invitations/{sent['id']}/")
        await next_with(self.tray, "[]")

    @property
    def statements(self) -> int:
        [(total,)] = self.database.execute(STATEMENTS)
        return int(total)

    async def _open(self, cookie: str) -> ClientConnection:
        url = f"{self.site.url.replace('http', 'ws')}/ws/notices/"
        socket = await dial(url, origin=self.site.url, additional_headers={"Cookie": cookie})
        await next_with(socket, "[]")
        return socket


async def measure(crowds: list[Crowd], seconds: int, notices: int) -> list[list[object]]:
    sites = [crowd.site for crowd in crowds]
    with cpu_ms(sites) as arriving:
        for crowd in crowds:
            await crowd.arrive()

    before = [crowd.statements for crowd in crowds]
    with cpu_ms(sites) as idle:
        await asyncio.sleep(seconds)
    between = [crowd.statements for crowd in crowds]
    idle_rates = [(end - start) / seconds for start, end in zip(before, between, strict=True)]

    started = time.perf_counter()
    for _ in range(notices):
        for crowd in crowds:
            await crowd.notify()
    took = time.perf_counter() - started
    statements = [
        (crowd.statements - start - rate * took) / notices
        for crowd, start, rate in zip(crowds, between, idle_rates, strict=True)
    ]
    assert all(socket.close_code is None for crowd in crowds for socket in crowd.sockets)

    large = crowds[-1]
    figures = {
        "statements a second, while idle": idle_rates,
        "CPU while idle, % of a core": [ms / seconds / 10 for ms in idle],
        "statements for an invitation and its answer": statements,
        "from sending to the other's page, median ms": [median(c.waits) * 1000 for c in crowds],
    }
    return [
        ["memory a person, KiB", "", round(large.kib_a_person)],
        ["CPU to open a page's socket, ms", "", round(arriving[-1] / large.size, 1)],
        *([name, *(round(each, 1) for each in pair)] for name, pair in figures.items()),
    ]


def main(people: int, seconds: int, notices: int) -> None:
    with ExitStack() as stack:
        postgres, crowds = stack.enter_context(CountingPostgres()), []
        for size in (FEW, people):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = Site(folder, folder / "static", DATABASE_URL=new_database(postgres.url))
            crowds.append(Crowd(stack.enter_context(site), size))
        rows = asyncio.run(measure(crowds, seconds, notices))
    print(f"One worker on PostgreSQL, {machine()}.\n")
    print_table(["measure", *(f"{crowd.size:,} people" for crowd in crowds)], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--notices", type=int, default=40)
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    main(arguments.people, arguments.seconds, arguments.notices)
