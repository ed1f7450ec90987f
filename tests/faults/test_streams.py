"""An export of games, when its reader stops or its database fails."""

import httpx
import psutil
import pytest
from django.db import connection

from games.management.commands.seed import Seeder
from games.models import Game
from tests.support.raw_http import dial, head, read_to_end
from tests.support.waiting import wait_until

GAMES = 600
LAST_CHUNK = b"\r\n0\r\n\r\n"


@pytest.fixture(scope="module")
def exporter(make_site, django_db_blocker):
    """Its decks are padded, so that a few games are more than the kernel's buffers hold."""

    def seed():
        seeder = Seeder(players=1, seed=1)
        seeder.play(GAMES)
        Game.objects.update(deck=("0" * 80_000,))
        return seeder.players[0].username

    site = make_site(timings={"CLIENT_DEADLINE": 2})
    with django_db_blocker.unblock():
        site.path = f"/api/v1/players/{site.orm(seed).replace(' ', '%20')}/games.ndjson"
        with site:
            yield site


def rename_moves(site, old, new):
    site.orm(lambda: connection.cursor().execute(f"ALTER TABLE {old} RENAME TO {new}").close())


def test_a_reader_gets_every_game(exporter):
    reply = httpx.get(exporter.url + exporter.path, trust_env=False, timeout=30)
    assert (reply.headers["Content-Type"], reply.text.count("\n")) == (
        "application/x-ndjson",
        GAMES,
    )


def test_a_reader_who_stops_is_waited_for_and_then_dropped(exporter):
    [worker] = exporter.workers
    process = psutil.Process(worker.process.pid)
    memory = process.memory_info().rss

    def is_dropped():
        assert process.memory_info().rss < memory + 20 * 10**6
        return address not in {each.raddr for each in process.net_connections()}

    with dial(worker, head(f"GET {exporter.path}"), receive_buffer=4096) as client:
        client.recv(1)
        address = client.getsockname()
        wait_until(is_dropped, "the drop")
        assert not read_to_end(client).endswith(LAST_CHUNK)
    assert "Traceback" not in worker.log


def test_a_failure_midway_is_an_error_for_the_reader_each_time(exporter):
    for _ in range(2):
        with httpx.stream("GET", exporter.url + exporter.path, trust_env=False) as reply:
            lines = reply.iter_lines()
            next(lines)
            rename_moves(exporter, "games_move", "lost")
            try:
                with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
                    list(lines)
            finally:
                rename_moves(exporter, "lost", "games_move")
