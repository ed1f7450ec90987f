"""Plain `serve`, with no proxy, against requests that are too large or too slow."""

import json
import socket
from contextlib import ExitStack, suppress
from itertools import repeat
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.raw_http import ask, dial, head, read_to_end, reply_on
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once

LIMIT = 256 * 1024
MEGABYTE = 10**6
MULTIPART = {"Content-Type": "multipart/form-data; boundary=x"}
JSON = {"Content-Type": "application/json"}
CHUNKED = {"Transfer-Encoding": "chunked"}
FIELD = b'--x\r\nContent-Disposition: form-data; name="a"\r\n\r\nb\r\n'
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


@pytest.fixture(scope="module")
def impatient(make_site):
    with make_site(timings={"CLIENT_DEADLINE": 2}) as site:
        yield site
        assert "Traceback" not in site.workers[0].log


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def is_held(client, worker):
    connections = psutil.Process(worker.process.pid).net_connections()
    return client.getsockname() in {connection.raddr for connection in connections}


def guest_request(name, size):
    return json.dumps({"name": name}).encode().ljust(size)


@pytest.mark.parametrize("length", [{"Content-Length": str(200 * MEGABYTE)}, {}], ids=str)
def test_a_huge_upload_is_refused_and_kept_nowhere(site, length):
    """This client, like many, reads nothing until it has sent everything."""
    worker = psutil.Process(site.workers[0].process.pid)
    httpx.get(site.url, trust_env=False)
    memory = worker.memory_info().rss

    def upload():
        for part in repeat(FIELD.ljust(MEGABYTE), 200):
            yield part
            assert worker.memory_info().rss < memory + 20 * MEGABYTE
        files = Path(f"/proc/{worker.pid}/fd").glob("*")
        assert not [file for file in files if file.resolve().name.endswith("(deleted)")]

    reply = httpx.post(
        site.url, content=upload(), headers=MULTIPART | length, trust_env=False, timeout=30
    )
    assert reply.status_code == 413
    assert "It can be at most 256 KiB." in reply.text


@pytest.mark.parametrize(
    ("headers", "sent"),
    [
        ({"Content-Length": LIMIT + 1}, b""),
        ({"Content-Length": LIMIT + 1, "Expect": "100-continue"}, b""),
        ({"Content-Length": 10**30, "Connection": "Upgrade", "Upgrade": "websocket"}, b""),
        (CHUNKED, chunk(b" " * (LIMIT + 1))),
    ],
    ids=["stated", "expected", "upgraded", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_end_of_the_body(site, headers, sent):
    with dial(site.workers[0], head("POST /api/v1/guests/", JSON | headers) + sent) as client:
        assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 413"
        reply = reply_on(client)
        assert json.loads(reply.text)["code"] == "too_large"
        assert (reply.headers["Connection"], read_to_end(client)) == ("close", b"")


def test_bodies_up_to_the_limit_are_read_whole_one_after_another(site):
    def send(headers, body):
        client.sendall(head("POST /api/v1/guests/", JSON | headers) + body)
        return json.loads(reply_on(client).text)["name"]

    with dial(site.workers[0]) as client:
        assert send({"Content-Length": LIMIT}, guest_request("Stated", LIMIT)) == "Stated"
        for name in ("Chunked", "Chunked again"):
            assert send(CHUNKED, chunk(guest_request(name, LIMIT - 20)) + chunk(b"")) == name


@pytest.mark.parametrize("path", ["/accounts/login/", "/api/v1/guests/"])
def test_too_many_fields_are_refused(site, path):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for headers, body in [(MULTIPART, FIELD * 2000 + b"--x--\r\n"), (form, b"a=b&" * 2000)]:
        reply = ask(site.workers[0], f"POST {path}", headers, body)
        assert (reply.status, "too many fields" in reply.text) == (413, True)


def test_slow_clients_are_dropped_and_sockets_are_not(impatient, person):
    [worker], host = impatient.workers, person(impatient)
    hosts = host.connect(host.open_room())
    with ExitStack() as stack:

        def client(data, **options):
            return stack.enter_context(dial(worker, data, **options))

        trickling = {
            "line": client(b"GET /"),
            "headers": client(b"GET / HTTP/1.1\r\nCookie: "),
            "body": client(head("POST /", {"Content-Length": LIMIT})),
            "chunk": client(head("POST /", CHUNKED) + b"ffff\r\n"),
            "refused body": client(head("POST /", {"Content-Length": LIMIT + 1})),
        }
        deaf = {"receive_buffer": 1024}
        silent = {
            "unused": client(b""),
            "kept alive": client(head("GET /healthz")),
            "not reading": client(head(f"GET {LARGE_FILE}"), **deaf),
            "not reading its last": client(
                head(f"GET {LARGE_FILE}", {"Connection": "close"}), **deaf
            ),
        }
        assert reply_on(silent["kept alive"]).status == 200

        def still_connected():
            for one in trickling.values():
                with suppress(ConnectionError):
                    one.send(b"a")
            return [name for name, one in (trickling | silent).items() if is_held(one, worker)]

        with suppress(TimeoutError):
            wait_until(lambda: not still_connected(), "the deadline")
        assert still_connected() == []
    hosts.drain()


def test_replies_do_not_pile_up_for_a_client_that_asks_without_reading(impatient):
    [worker] = impatient.workers
    process = psutil.Process(worker.process.pid)
    assert len(ask(worker, f"GET {LARGE_FILE}").text) > MEGABYTE
    memory = process.memory_info().rss
    with dial(worker, head(f"GET {LARGE_FILE}") * 100, receive_buffer=1024) as client:
        client.recv(1)

        def is_dropped():
            assert process.memory_info().rss < memory + 20 * MEGABYTE
            return not is_held(client, worker)

        wait_until(is_dropped, "the deadline")
