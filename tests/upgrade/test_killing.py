import subprocess

import pytest

from tests.support.site import MANAGE
from tests.upgrade.release import FORMAT_1, FORMAT_2, RELEASES
from tests.upgrade.replies import changed_replies

# One in the middle of each migration that rewrites the games or their figures.
STEPS = {
    FORMAT_1: ("Adding columns", "boards", "Pointing participants at boards", "Correcting medians"),
    FORMAT_2: ("Correcting medians", "Gathering solo times"),
}


def kill_at_each_step(site):
    for step in (steps := STEPS[site.release]):
        with subprocess.Popen(
            [*MANAGE, "migrate", "-v0"], env=site.env, stderr=subprocess.PIPE, text=True
        ) as migrate:
            was_reached = any(step in line for line in migrate.stderr)
            migrate.kill()
        # On a slow machine the kill may come late, and the next run then begins further on.
        assert was_reached or step != steps[0]


@pytest.fixture(params=RELEASES, ids=str)
def site(upgrade, request):
    with upgrade(request.param, before_serving=kill_at_each_step, TEST_CLOCK_STOPPED="on") as site:
        yield site


def test_an_upgrade_that_is_killed_along_the_way_loses_nothing(site, viewer):
    assert changed_replies(site.release, viewer) == []
