"""Counts what idle sockets, four to a room, cost PostgreSQL."""

import argparse
import asyncio
import resource
import tempfile
from pathlib import Path

import psycopg

from benchmarks.players import SEATS, GameRoom
from benchmarks.sites import machine, print_table
from tests.support.services import Postgres, new_database
from tests.support.site import Site

SETTLING_SECONDS = 10
# PostgreSQL's own totals for the statements that it has run, by what they measure.
TOTALS = {
    "statements": "sum(calls)",
    "rows returned": "sum(rows) FILTER (WHERE query LIKE 'SELECT%')",
    "rows written": "sum(rows) FILTER (WHERE query NOT LIKE 'SELECT%')",
    "pages touched": "sum(shared_blks_hit + shared_blks_read)",
    "bytes of write-ahead log": "sum(wal_bytes)",
    "ms of planning and running": "sum(total_plan_time + total_exec_time)",
}


class CountingPostgres(Postgres):
    def command(self) -> list[object]:
        return [
            *super().command(),
            "--shared_preload_libraries=pg_stat_statements",
            "--pg_stat_statements.track_planning=on",
        ]


async def measure(sockets: int, seconds: int) -> None:
    with CountingPostgres() as postgres, tempfile.TemporaryDirectory() as folder:
        url = new_database(postgres.url)
        with (
            Site(Path(folder), Path(folder, "static"), DATABASE_URL=url) as site,
            psycopg.connect(url, autocommit=True) as database,
        ):
            rooms = []
            for _ in range(sockets // SEATS):
                rooms.append(room := await asyncio.to_thread(GameRoom, site.url))
                await room.open()
            database.execute("CREATE EXTENSION pg_stat_statements")
            database.execute("ANALYZE")
            await asyncio.sleep(SETTLING_SECONDS)
            database.execute("SELECT pg_stat_statements_reset()")
            await asyncio.sleep(seconds)
            query = f"SELECT {', '.join(TOTALS.values())} FROM pg_stat_statements"
            totals = database.execute(query).fetchone()
            assert all(socket.close_code is None for room in rooms for socket in room.sockets)

    print(f"{sockets:,} idle sockets on one worker, {machine()}.\n")
    socket_minutes = sockets * seconds / 60
    print_table(
        ["measure", "a socket a minute"],
        [
            [name, f"{float(total) / socket_minutes:.2f}"]
            for name, total in zip(TOTALS, totals, strict=True)
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    asyncio.run(measure(arguments.sockets, arguments.seconds))
