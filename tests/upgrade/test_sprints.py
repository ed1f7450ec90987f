"""The recorded site has no race alone, so this test makes some out of its solo games."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.upgrade.figures import stored_figures
from tests.upgrade.release import FORMAT_2


@pytest.fixture
def site(upgrade, django_db_blocker):
    def make_races():
        """Lou clears every deck, and Sol none. Álvaro is a pupil."""
        state = MigrationLoader(connection).project_state(list(FORMAT_2.site["migrations"].items()))
        alone = state.apps.get_model("games", "Participant").objects.filter(
            game__player_count=1, game__origin="shuffle", game__mode="junior"
        )
        racers = alone.filter(user__username__in=["Lou", "Sol", "Álvaro"])
        racers.filter(user__username="Lou").update(has_cleared=True)
        games = state.apps.get_model("games", "Game").objects
        games.filter(pk__in=racers.values("game")).update(format="race", time_limit=60)

    def before_serving(site):
        site.orm(make_races)

    with (
        django_db_blocker.unblock(),
        upgrade(FORMAT_2, before_serving, TEST_CLOCK_STOPPED="on") as site,
    ):
        yield site


def test_stored_sprints_are_ranked_from_the_first_request_as_a_rebuild_ranks_them(site, viewer):
    def board(period):
        rows = viewer("visitor").get(f"leaderboards/?mode=junior&kind=sprint&period={period}")
        return [(row["name"], row["value"], row["finish_ms"]) for row in rows["results"]]

    def sprint_figures():
        figures = site.orm(stored_figures)
        bests = [(row["user_id"], row["best_sprint_id"]) for row in figures["Statistics"]]
        return bests, [row for row in figures["Standing"] if row["kind"] == "sprint"]

    assert board("all") == [("Lou", 7, 28_201), ("Sol", 9, None)]
    assert board("day") == [("Lou", 9, 35_881), ("Sol", 9, None)]
    before = sprint_figures()
    site.manage("rebuild_statistics", check=True)
    assert sprint_figures() == before
