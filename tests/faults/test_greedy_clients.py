import re
import socket
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

pytestmark = pytest.mark.once

GROWTH_ALLOWED = 60 * 2**20


@pytest.fixture(scope="module")
def guarded(make_site):
    with make_site(RATE_LIMITS="on") as site:
        yield site


@pytest.fixture
def bystanders(guarded, start_match):
    """Another room, whose play goes on unbroken while the worker's memory stays bounded."""
    match = start_match(guarded)
    match.play()
    worker = psutil.Process(guarded.workers[0].process.pid)
    memory, sockets = worker.memory_info().rss, [player.socket for player in match.players]
    yield
    match.play()
    match.assert_whole()
    assert [player.socket for player in match.players] == sockets
    assert worker.memory_info().rss < memory + GROWTH_ALLOWED


def test_a_flood_is_cut_off(guarded, bystanders, person):
    pest = person(guarded)
    pests = pest.connect(pest.open_room())
    with suppress(ConnectionClosed):
        for _ in range(20_000):
            pests.send("claim", cards=["x" * 3000])
    assert pests.close_code() in (4429, 1006)
    assert len(pests.refusals) <= 301


def test_hundreds_of_sockets_are_cut_down_to_twenty(guarded, bystanders, person):
    pest = person(guarded)
    code = pest.open_room()
    for _ in range(20):
        pest.connect(code)
    assert {pest.dial(f"/ws/rooms/{code}/").close_code() for _ in range(200)} == {4429}
    pest.sockets[0].drain()


def test_a_client_that_talks_but_never_reads_is_cut_off(make_site, person):
    """Its talk keeps pings away, and its own pushes fill its buffer."""
    with make_site(METRICS_TOKEN="secret") as site:
        pest, neighbour = person(site), person(site)
        code = pest.open_room(neighbour)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", site.workers[0].port))
        deaf, neighbours = (
            pest.dial(f"/ws/rooms/{code}/", sock=narrow, max_queue=1),
            neighbour.connect(code),
        )

        for _ in range(40):
            neighbours.send("chat", text="'" * 250)
        neighbours.drain()
        metrics = {"Authorization": "Bearer secret"}

        # Turning the chat back on resends all of it, about 70 KB.
        for _ in range(300):
            with suppress(ConnectionClosed):
                deaf.send("configure", has_chat=False)
                neighbours.drain()
                deaf.send("configure", has_chat=True)
            neighbours.drain()
            if "setwithfriends_sockets 1.0" in neighbour.http.get("/metrics", headers=metrics).text:
                break
        else:
            pytest.fail("The client was never cut off")
        assert deaf.close_code() == 1006
        assert max(map(len, neighbours.messages)) > 64 * 1024


def test_a_socket_that_answers_no_pings_is_closed_and_a_quiet_one_is_not(make_site, person):
    with make_site(timings={"PING_EVERY": 1}) as site:
        quiet = person(site).dial("/ws/lobby/", ping_interval=None)
        with socket.create_connection(("127.0.0.1", site.workers[0].port), timeout=30) as dead:
            dead.sendall(
                b"GET /ws/lobby/ HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
                b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
            )
            heard = b""
            with suppress(ConnectionResetError):
                while chunk := dead.recv(4096):
                    heard += chunk
        assert heard.startswith(b"HTTP/1.1 101")
        ping_with_nonce = rb"\x89\x08.{8}"
        assert len(re.findall(ping_with_nonce, heard, re.DOTALL)) == 2
        quiet.drain()
