"""The threads on which sockets use the database, apart from those that serve pages.

Writes have threads of their own, so that a sweep or a big room's state never holds up a claim.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection, transaction

from accounts.refusals import Refused

P = ParamSpec("P")
T = TypeVar("T")

# A connection that has lain idle for longer may have missed a restart.
TRUSTED_SECONDS = 1


@dataclass
class Job:
    function: Callable[[], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result, self.error = self.function(), None
        except Exception as error:
            self.error = error

    def settle(self) -> None:
        if self.future.cancelled():
            return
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
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(Job(partial(function, *args, **kwargs), future))
        return await future

    def _work(self) -> None:
        while True:
            idle_since = time.monotonic()
            jobs = [self._jobs.get()]
            while len(jobs) < self._jobs_a_commit and not self._jobs.empty():
                jobs.append(self._jobs.get())
            is_trusted = time.monotonic() < idle_since + TRUSTED_SECONDS
            if not is_trusted and connection.connection and not connection.is_usable():
                _hang_up()
            if len(jobs) == 1 or not _run_together(jobs):
                for job in jobs:
                    _run_alone(job)
            jobs[0].future.get_loop().call_soon_threadsafe(_settle, jobs)


def _run_together(jobs: Sequence[Job]) -> bool:
    """In one transaction, so that they share a write to the disk. Any fault undoes them all."""
    try:
        with transaction.atomic():
            for job in jobs:
                job.run()
                if job.error and not isinstance(job.error, Refused):
                    raise job.error
            connection.validate_no_broken_transaction()
    except Exception:
        return False
    return True


def _run_alone(job: Job) -> None:
    job.run()
    if isinstance(job.error, Error):
        _hang_up()


def _hang_up() -> None:
    """The next query connects afresh."""
    with suppress(Error):
        connection.close()


def _settle(jobs: Sequence[Job]) -> None:
    for job in jobs:
        job.settle()


read = Lane("reads", threads=1)
# SQLite has one writer, so one thread beats several that queue.
write = (
    Lane("writes", threads=1, jobs_a_commit=16)
    if connection.vendor == "sqlite"
    else Lane("writes", threads=4)
)
