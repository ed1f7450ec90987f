"""Calls the database from the event loop, on threads apart from those that serve pages.

This is Channels' `database_sync_to_async`, except that each thread keeps its connection. Opening
SQLite for every call would cost more than a claim does.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# A connection that has lain idle for longer may have missed a restart of the database.
TRUSTED_SECONDS = 1

if connection.vendor == "sqlite":
    # It has one writer, and gives up the GIL so often that two threads only slow each other.
    _readers = _writers = ThreadPoolExecutor(1, "socket-queries")
else:
    # Reads have a thread of their own, so that they don't wait behind a locked room.
    _readers, _writers = (
        ThreadPoolExecutor(1, "socket-reads"),
        ThreadPoolExecutor(4, "socket-writes"),
    )
_this_thread = threading.local()


def _call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    is_trusted = time.monotonic() < getattr(_this_thread, "trusted_until", 0)
    if not is_trusted and connection.connection and not connection.is_usable():
        connection.close()
    try:
        return function(*args, **kwargs)
    except Error:
        connection.close()
        raise
    finally:
        _this_thread.trusted_until = time.monotonic() + TRUSTED_SECONDS


async def read(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    call = sync_to_async(_call, thread_sensitive=False, executor=_readers)
    return await call(function, *args, **kwargs)


async def write(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    call = sync_to_async(_call, thread_sensitive=False, executor=_writers)
    return await call(function, *args, **kwargs)
