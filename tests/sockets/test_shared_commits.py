"""Jobs that wait together share a commit, and each must still get its own outcome."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import User
from accounts.refusals import Refused
from games.consumers.database import Lane

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def run_together():
    """Queues the jobs behind one that blocks, and returns each one's result or error."""

    async def run(jobs):
        lane, is_busy, go = Lane("test", threads=1, jobs_a_commit=16), Event(), Event()
        blocker = asyncio.create_task(lane(lambda: (is_busy.set(), go.wait())))
        await asyncio.to_thread(is_busy.wait)
        outcomes = asyncio.gather(*map(lane, jobs), return_exceptions=True)
        asyncio.get_running_loop().call_soon(go.set)
        await asyncio.gather(blocker, outcomes)
        await lane(lambda: connection.close())
        return outcomes.result()

    # The browser tests leave an event loop running on the main thread.
    with ThreadPoolExecutor() as thread:
        yield lambda *jobs: thread.submit(asyncio.run, run(jobs)).result()


def adding(name, then=None):
    def job():
        with transaction.atomic():
            User.objects.create(username=name)
            if then:
                raise then
        return name

    return job


def names():
    return sorted(User.objects.values_list("username", flat=True))


def test_waiting_jobs_share_one_commit(run_together):
    seen = []
    run_together(lambda: transaction.on_commit(lambda: seen.extend(names())), adding("Ada"))
    assert seen == ["Ada"]


@pytest.mark.parametrize("error", [Refused("no", "No."), ZeroDivisionError()])
def test_a_job_that_fails_costs_the_others_nothing(run_together, error):
    outcomes = run_together(adding("Ada"), adding("Ben", then=error), adding("Cy"))
    assert outcomes == ["Ada", error, "Cy"]
    assert names() == ["Ada", "Cy"]


def test_a_database_error_goes_only_to_the_job_that_caused_it(run_together):
    first, second, third = run_together(adding("Ada"), adding("Ada"), adding("Cy"))
    assert (first, type(second), third) == ("Ada", IntegrityError, "Cy")
    assert names() == ["Ada", "Cy"]


def test_a_job_that_swallows_a_database_error_cannot_undo_the_others(run_together):
    def careless():
        with suppress(IntegrityError):
            User.objects.create(username="Ada")

    assert run_together(adding("Ada"), careless) == ["Ada", None]
    assert names() == ["Ada"]
