"""The threads on which sockets use the database, apart from those that serve pages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so one thread that keeps its connection beats several that queue.
_IS_SQLITE = connection.vendor == "sqlite"
_threads = ThreadPoolExecutor(max_workers=1 if _IS_SQLITE else 4, thread_name_prefix="database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return function(*args, **kwargs)
        except Error:
            connection.close()
            raise
        finally:
            if not _IS_SQLITE:
                connection.close()  # Hands it back to the pool.

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
