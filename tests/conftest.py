import gc
import os
from datetime import UTC, datetime, timedelta

import hypothesis
import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import translation

pytest_plugins = [
    "tests.support.api",
    "tests.support.browsers",
    "tests.support.copies",
    "tests.support.faults",
    "tests.support.live_fixtures",
    "tests.support.scene",
    "tests.support.upgrades",
]
pytest.register_assert_rewrite("tests.support")

from accounts.requests import rate_limits as limits  # noqa: E402
from tests.support import playing  # noqa: E402
from tests.support.lock_order import watching_locks  # noqa: E402

WEDNESDAY_NOON = datetime(2031, 1, 15, 12, tzinfo=UTC)
SLOW_FIXTURES = {"browser", "make_site", "postgres", "redis"}
# These lead to PostgreSQL or Redis in the run that has them.
BACK_END_FIXTURES = {"db", "transactional_db", "rate_limits", "site_factory"}

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# By default, collections would walk every loaded module and collected test many times over.
gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """System tests spend much of their time waiting, so one more process keeps the cores busy."""
    cores = yield
    return cores + 1 if config.option.markexpr == "system" else cores


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks each test by what it uses, before `-m` chooses among them."""
    for item in items:
        uses = set(item.fixturenames)
        if uses & SLOW_FIXTURES and not item.get_closest_marker("smoke"):
            item.add_marker("system")
        has_back_end = uses & BACK_END_FIXTURES or item.get_closest_marker("django_db")
        if "browser" in uses or not has_back_end:
            item.add_marker("once")
    if connection.vendor != "postgresql":
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("postgres")])
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]


@pytest.fixture(autouse=True)
def lock_faults(request):
    """On PostgreSQL, a test fails if anything that it calls takes its locks out of order."""
    uses_database = "db" in request.fixturenames or request.node.get_closest_marker("django_db")
    if connection.vendor != "postgresql" or not uses_database:
        yield []
        return
    request.getfixturevalue("db")
    with watching_locks() as faults:
        yield faults
    assert not faults


@pytest.fixture(autouse=True)
def english():
    """A test client's request leaves its language active."""
    translation.deactivate()


# Ada, Ben and Cy are guests. Mia, Noor and Omar have accounts. Val moderates.


@pytest.fixture
def ada(db):
    return playing.guest("Ada")


@pytest.fixture
def ben(db):
    return playing.guest("Ben")


@pytest.fixture
def cy(db):
    return playing.guest("Cy")


@pytest.fixture
def mia(db):
    return playing.member("Mia", email="mia@example.com")


@pytest.fixture
def noor(db):
    return playing.member("Noor")


@pytest.fixture
def omar(db):
    return playing.member("Omar")


@pytest.fixture
def val(db):
    return playing.moderator("Val")


@pytest.fixture
def room(wait, ada, ben):
    """A private room that Ada hosts and Ben has joined."""
    return playing.open_room(ada, ben)


@pytest.fixture
def game(room):
    """That room, with a game under way whose first cards are known."""
    return playing.start(room, [*playing.ONE_TWO_THREE, *playing.GREEN_SQUIGGLES, "2222"])


@pytest.fixture
def wait():
    """Stops the clock, and returns a way to move it on."""
    with time_machine.travel(WEDNESDAY_NOON, tick=False) as clock:
        yield lambda **amount: clock.shift(timedelta(**amount))


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    """A block after which what waits for the commit is run."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def client_of(wait, db):
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def rate_limits(settings, wait):
    settings.RATE_LIMITS = True
    counters = limits.counters()
    for limiter in filter(None, (counters.shared, counters.local)):
        limiter.storage.reset()
