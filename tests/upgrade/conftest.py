import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.site import ROOT
from tests.upgrade.release import SITE


@pytest.fixture(scope="session")
def upgrade(make_site):
    """Serves a new copy of the release's database, at the moment at which it was recorded."""

    @contextmanager
    def serve(before_serving=None, **options):
        site = make_site(
            empty=True,
            SECRET_KEY=SITE["secret_key"],
            TEST_NOW=SITE["now"],
            TEST_REAL_HASHES="on",
            TRUSTED_PROXIES=1,
            **options,
        )
        load = [sys.executable, "-m", "tests.upgrade.load"]
        subprocess.run(load, env=site.env, cwd=ROOT, check=True)
        if before_serving:
            before_serving(site)
        with site:
            yield site
        assert "Traceback" not in site.workers[0].log, site.workers[0].log

    return serve


@pytest.fixture
def viewer(site, person):
    """Gives the client of someone who has a cookie or a token from before the upgrade."""
    people = {}

    def find(name):
        if name not in people:
            keys = SITE["viewers"][name]
            people[name] = person(site, guest=False)
            http = people[name].http
            if "token" in keys:
                http.headers["Authorization"] = f"Bearer {keys['token']}"
            if "session" in keys:
                http.cookies.set("sessionid", keys["session"], domain=http.base_url.host)
                http.cookies.set("csrftoken", "x" * 32, domain=http.base_url.host)
        return people[name]

    return find
