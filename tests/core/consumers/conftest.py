"""Consumers in the test's own process, through Channels' communicator: no server and no port."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import pytest_asyncio
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db import connections
from django.test import Client

from games.core.consumers import database
from games.core.consumers.hub import hub
from games.site.routing import urlpatterns


@pytest.fixture
def database_thread(transactional_db, monkeypatch):
    """Consumers query on other threads, which see only what has been committed."""
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(database, "threads", database.Threads(thread, thread, thread))
        yield
        thread.submit(connections.close_all).result()


@pytest_asyncio.fixture
async def connect(database_thread):
    """Opens a socket as a person's browser would."""
    sockets = []

    async def open_socket(path, user=None, **more_headers):
        client = Client()
        if user:
            await client.aforce_login(user)
        headers = {
            "host": "localhost",
            "origin": "http://localhost",
            "cookie": "; ".join(
                f"{name}={cookie.value}" for name, cookie in client.cookies.items()
            ),
            **more_headers,
        }
        socket = WebsocketCommunicator(
            URLRouter(urlpatterns), path, [(k.encode(), v.encode()) for k, v in headers.items()]
        )
        is_connected, _ = await socket.connect(timeout=30)
        assert is_connected
        sockets.append(socket)
        return socket

    yield open_socket
    for socket in sockets:
        await socket.disconnect(timeout=30)
    await hub.stop()
    await database_sync_to_async(connections.close_all)()
