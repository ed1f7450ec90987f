"""Requests that an HTTP library wouldn't send."""

import socket
from contextlib import suppress
from http.client import HTTPResponse

from tests.support.waiting import PATIENCE_SECONDS

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def head(line, headers=None):
    """A request up to its body. `line` is the method and the path."""
    headers = {"Host": "127.0.0.1"} | (headers or {})
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def dial(worker, data=b"", *, receive_buffer=None):
    client = socket.socket()
    if receive_buffer:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", worker.port))
    client.sendall(data)
    return client


def reply_on(client):
    with HTTPResponse(client) as reply:
        reply.begin()
        reply.text = reply.read().decode(errors="replace")
    return reply


def ask(worker, line, headers=None, body=b""):
    length = {"Content-Length": len(body)} if body else {}
    with dial(worker, head(line, length | (headers or {})) + body) as client:
        return reply_on(client)


def read_to_end(client):
    received = bytearray()
    with suppress(ConnectionResetError):
        while data := client.recv(2**16):
            received += data
    return bytes(received)
