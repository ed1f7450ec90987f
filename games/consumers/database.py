"""The threads on which sockets use the database, apart from those that serve pages."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# A connection that has lain idle for longer may have missed a restart.
TRUSTED_SECONDS = 1

# SQLite has one writer, so one thread beats several that queue.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")
_thread = threading.local()


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Each thread keeps its connection, which spares a claim the pool's checks."""

    def run() -> T:
        was_idle = time.monotonic() > getattr(_thread, "used_at", 0) + TRUSTED_SECONDS
        if was_idle and connection.connection and not connection.is_usable():
            connection.close()
        try:
            return function(*args, **kwargs)
        except Error:
            connection.close()
            raise
        finally:
            _thread.used_at = time.monotonic()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
