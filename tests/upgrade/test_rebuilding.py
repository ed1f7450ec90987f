"""A rebuild has a site of its own, since it would repair what the other tests look for."""

import pytest

from tests.support.pages import text
from tests.upgrade.figures import stored_figures
from tests.upgrade.release import FORMAT_1, FORMAT_2, RELEASES
from tests.upgrade.replies import changed_replies

PLAYERS = {
    FORMAT_1: ("Ada", "Mia", "Noor", "Omar", "Zed", "Zoë"),
    FORMAT_2: ("Ada", "Kim", "Lou", "Mia", "Omar", "Pia", "Sol"),
}


@pytest.fixture(params=RELEASES, ids=str)
def site(upgrade, request, django_db_blocker):
    with django_db_blocker.unblock(), upgrade(request.param, TEST_CLOCK_STOPPED="on") as site:
        yield site


def test_rebuilding_the_statistics_changes_nothing(site, viewer):
    def own_profiles():
        """These have the charts and insights, which no reply does."""
        return [
            text(viewer(name).http.get(f"/players/{name}/").raise_for_status())
            for name in PLAYERS[site.release]
        ]

    before, figures = own_profiles(), site.orm(stored_figures)
    result = site.manage("rebuild_statistics")
    assert result.returncode == 0, result.stderr
    assert site.orm(stored_figures) == figures
    assert own_profiles() == before
    assert changed_replies(site.release, viewer) == []
