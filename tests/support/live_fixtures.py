"""Fixtures that run real servers."""

import os
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.clients import Person
from tests.support.providers import running_provider
from tests.support.services import (
    MissingProgram,
    Postgres,
    Redis,
    find_program,
    new_database,
)
from tests.support.site import Site


def program_or_skip(*names):
    try:
        return find_program(*names)
    except MissingProgram as error:
        pytest.skip(str(error))


@contextmanager
def running_or_skip(service):
    with ExitStack() as stack:
        try:
            stack.enter_context(service)
        except MissingProgram as error:
            pytest.skip(str(error))
        yield service


@pytest.fixture(scope="session")
def postgres():
    with running_or_skip(Postgres()) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with running_or_skip(Redis()) as service:
        yield service


@pytest.fixture(scope="session")
def mock_provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(mock_provider, settings):
    """Switches the mock provider on for the site in this process."""
    settings.OIDC_PROVIDERS = {"oidc": mock_provider.settings}
    yield mock_provider
    mock_provider.faults.clear()


@pytest.fixture(scope="session")
def site_factory(tmp_path_factory, fill_database):
    """Makes a site on the back end that this run is for, unless it is told another.

    Migrating takes longer than the rest of a start, so only the first site on each back end does.
    The others get a copy of its database, unless they are to be `empty`.
    """
    static_root = tmp_path_factory.mktemp("static")

    def make(*, empty=False, **options):
        folder = tmp_path_factory.mktemp("site")
        if (server := os.environ.get("TEST_DATABASE_URL")) and "DATABASE_URL" not in options:
            url = new_database(server)
            options |= {"DATABASE_URL": url, "REDIS_URL": os.environ["TEST_REDIS_URL"]}
        if not empty:
            plain = Site(folder, static_root, DATABASE_URL=options.get("DATABASE_URL", ""))
            fill_database(plain, "new", Site.migrate)
        # On a busy machine, even loopback can look like a slow line.
        options["timings"] = {"ROUND_TRIP_STEP": 0.2} | (options.get("timings") or {})
        return Site(folder, static_root, **options)

    return make


@pytest.fixture(scope="session")
def make_site(site_factory):
    """For a test that needs a site of its own, which makes it a system test."""
    return site_factory


@pytest.fixture(scope="session")
def shared_site(site_factory):
    with site_factory() as site:
        yield site


@pytest.fixture(scope="session")
def cluster(make_site, postgres, redis):
    """Two workers. They never sweep, so whatever crosses between them came through Redis."""
    back_end = {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": redis.url}
    never = {"SWEEP_EVERY": 3600, "OFFLINE_AFTER": 3600, "HOST_REPLACED_AFTER": 3600}
    with make_site(workers=2, timings=never, **back_end) as site:
        yield site


@pytest.fixture
def site(shared_site, django_db_blocker):
    """One site serves most tests, each in rooms of its own. It must log no fault."""
    worker = shared_site.workers[0]
    logged = len(worker.log)
    with django_db_blocker.unblock():
        yield shared_site
    assert "Traceback" not in worker.log[logged:], worker.log[logged:]


@pytest.fixture
def person():
    """Makes guests of a site, and hangs up for them afterwards."""
    people = []

    def make(site, **options):
        people.append(Person(site.url, **options))
        return people[-1]

    yield make
    for one in people:
        one.close()
