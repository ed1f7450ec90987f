"""Requests for one room wait in the process, so that a stuck room can't empty the pool."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import OperationalError, connection

# One holds the room's row, and the next is ready for it.
CONNECTIONS_A_ROOM = 2

_queues: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
_finding_queue = Lock()


@contextmanager
def queued_for(code: str) -> Iterator[None]:
    if connection.in_atomic_block:  # It may hold locks that those ahead of it are waiting for.
        yield
        return
    with _finding_queue:
        queue = _queues.setdefault(code, Semaphore(CONNECTIONS_A_ROOM))
    if not queue.acquire(blocking=False):
        connection.close()
        if not queue.acquire(timeout=settings.DATABASE_TIMEOUT.total_seconds() / 2):
            raise OperationalError("A room's earlier writes took too long.")
    try:
        yield
    finally:
        queue.release()
