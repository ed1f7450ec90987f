"""Fixtures that serve what a release stored."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest import mock

import pytest

from accounts.models import Identity
from tests.support.site import ROOT


def load_rows(site):
    command = [sys.executable, "-m", "tests.upgrade.load", site.release.folder]
    subprocess.run(command, env=site.env, cwd=ROOT, check=True)


@pytest.fixture(scope="session")
def upgrade(make_site, fill_database, django_db_blocker):
    """Serves a new copy of a release's database, from the moment at which it was recorded.

    Its key lies in the file that a release generates, unless `SECRET_KEY` is given.

    Upgrading is slow, so most sites get a copy of one upgrade's result. A site does its own if it
    has `before_serving`, or a key or a provider, which migrations read.
    """

    def load(site):
        fill_database(site, site.release.folder, load_rows)
        # The mock provider's address has another port in each run.
        if issuer := site.env.get("OIDC_ISSUER"):
            with django_db_blocker.unblock():
                site.orm(lambda: Identity.objects.update(issuer=issuer))

    def load_and_migrate(site):
        load(site)
        # What a migration leaves to do must be due on a site whose clock is stopped, too.
        with mock.patch.dict(site.env, TEST_CLOCK_STOPPED="on"):
            site.migrate()

    @contextmanager
    def serve(release, before_serving=None, **options):
        site = make_site(
            empty=True,
            TEST_NOW=release.site["now"],
            TEST_REAL_HASHES="on",
            **options,
        )
        site.release = release
        if "SECRET_KEY" not in options:
            (site.folder / "secret_key").write_text(release.site["secret_key"])
        if before_serving or options.keys() & {"SECRET_KEY", "OIDC_ISSUER"}:
            load(site)
        else:
            fill_database(site, f"{release}-upgraded", load_and_migrate)
        if before_serving:
            before_serving(site)
        with site:
            yield site
        assert "Traceback" not in site.workers[0].log, site.workers[0].log

    return serve


@pytest.fixture(scope="session")
def stopped_site(upgrade):
    """Gives a release's one shared site, whose clock is stopped. No test may change its data."""
    with ExitStack() as sites:
        yield cache(lambda release: sites.enter_context(upgrade(release, TEST_CLOCK_STOPPED="on")))


@pytest.fixture
def viewer(site, person):
    """Gives the client of someone who has a cookie or a token from before the upgrade."""
    people = {}

    def find(name):
        if name not in people:
            keys = site.release.site["viewers"][name]
            people[name] = person(site, guest=False)
            http = people[name].http
            if "token" in keys:
                http.headers["Authorization"] = f"Bearer {keys['token']}"
            if "session" in keys:
                http.cookies.set("sessionid", keys["session"], domain=http.base_url.host)
                http.cookies.set("csrftoken", "x" * 32, domain=http.base_url.host)
        return people[name]

    return find
