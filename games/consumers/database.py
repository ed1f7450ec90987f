"""The threads on which sockets use the database, apart from those that serve pages.

Reads have a thread of their own, so that a sweep's reads or a big room's state don't queue ahead
of a claim.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

# A connection that has lain idle for longer may have missed a restart.
TRUSTED_SECONDS = 1


class Job:
    """A call, whose outcome is kept from its caller until it is settled."""

    def __init__(self, function: Callable[[], Any]) -> None:
        self.function = function
        self.future: Future[Any] = Future()
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result, self.error = self.function(), None
        except Exception as error:
            self.error = error

    def settle(self) -> None:
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class Lane:
    """Threads that take jobs in turn. Each keeps its connection, which spares the pool's checks."""

    def __init__(self, name: str, threads: int, jobs_a_commit: int = 1) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._jobs_a_commit = jobs_a_commit
        self._unstarted = [
            Thread(target=self._work, name=name, daemon=True) for _ in range(threads)
        ]

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        while self._unstarted:
            self._unstarted.pop().start()
        self._jobs.put(job := Job(partial(function, *args, **kwargs)))
        outcome: asyncio.Future[T] = asyncio.wrap_future(job.future)
        return await outcome

    def _work(self) -> None:
        while True:
            trusted_until = time.monotonic() + TRUSTED_SECONDS
            jobs = self._next_jobs()
            is_trusted = time.monotonic() < trusted_until
            if not is_trusted and connection.connection and not connection.is_usable():
                _let_go()
            if len(jobs) < 2 or not _run_together(jobs):
                for job in jobs:
                    job.run()
                    if isinstance(job.error, Error):
                        _let_go()
            for job in jobs:
                job.settle()

    def _next_jobs(self) -> list[Job]:
        jobs = [self._jobs.get()]
        with suppress(Empty):
            while len(jobs) < self._jobs_a_commit:
                jobs.append(self._jobs.get_nowait())
        return [job for job in jobs if job.future.set_running_or_notify_cancel()]


def _run_together(jobs: Sequence[Job]) -> bool:
    """In one transaction, so that they share a write to the disk.

    A database error undoes them all. They must then be run again, to learn whose it was.
    """
    try:
        with transaction.atomic():
            for job in jobs:
                job.run()
                if isinstance(job.error, Error):
                    raise job.error
            connection.validate_no_broken_transaction()
    except Error:
        return False
    return True


def _let_go() -> None:
    """The next query gets a connection that is new, or that the pool has checked."""
    with suppress(Error):
        connection.close()


read = Lane("reads", threads=1)
# SQLite has one writer, so one thread beats several that queue.
write = (
    Lane("writes", threads=1, jobs_a_commit=16)
    if connection.vendor == "sqlite"
    else Lane("writes", threads=4)
)
