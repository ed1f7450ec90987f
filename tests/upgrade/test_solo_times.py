"""The recorded sites have too few solo games for a long average, so these tests add some."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.records.solo_history import dots, expected_averages, expected_dots
from tests.support.pages import text
from tests.upgrade.release import FORMAT_1, FORMAT_2

# The first is Omar's one recorded solo game.
TIMES = [138_604, *(90_000 + 7919 * number % 60_000 for number in range(1, 215))]
SLUGS = [f"copy{number}" for number in range(len(TIMES))]


def add_solo_games_and_migrate(site):
    def add():
        state = MigrationLoader(connection).project_state(list(FORMAT_1.site["migrations"].items()))
        scores = state.apps.get_model("games", "Score").objects
        score = scores.get(user__username="Omar", game__player_count=1, rank__isnull=False)
        game = score.game
        game.slug = SLUGS[0]
        game.save()
        for slug, ms in zip(SLUGS[1:], TIMES[1:], strict=True):
            game.pk, game.slug, game.room = None, slug, None
            game.started_at += timedelta(minutes=5)
            game.ended_at = game.started_at + timedelta(milliseconds=ms)
            game.save()
            score.pk, score.game = None, game
            score.save()

    site.orm(add)
    site.manage("migrate", check=True)


class TestFormat1:
    @pytest.fixture
    def site(self, upgrade, django_db_blocker):
        with (
            django_db_blocker.unblock(),
            upgrade(FORMAT_1, before_serving=add_solo_games_and_migrate) as site,
        ):
            yield site

    def test_the_whole_history_and_its_averages_need_no_further_command(self, viewer):
        visitor, averages = viewer("visitor"), expected_averages(TIMES)
        assert dots(visitor.http.get("/players/Omar/?period=all")) == expected_dots(SLUGS, TIMES)
        assert visitor.get("players/Omar/")["statistics"][0].items() >= averages.items()
        [leader] = visitor.get("leaderboards/?kind=average")["results"]
        assert (leader["name"], leader["value"]) == ("Omar", averages["best_average_of_5_ms"])


class TestFormat2:
    @pytest.fixture
    def site(self, stopped_site):
        return stopped_site(FORMAT_2)

    def test_a_restart_counts_in_the_average_and_has_no_dot(self, viewer):
        drawn = dots(viewer("visitor").http.get("/players/Sol/"))
        assert (len(drawn), drawn[-1][0], drawn[-1][3]) == (11, 12, 34_696)

    def test_best_averages_of_5_are_on_the_leaderboard(self, viewer):
        page = viewer("visitor").http.get("/leaderboards/?kind=average&mode=junior")
        assert text(page, "tbody") == "1 Sol 0:19.7 2 Lou 0:39.0"
