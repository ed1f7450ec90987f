"""The chart of solo times, and the figures around it."""

import random
import re
from datetime import UTC, date, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.actions import delete_account, merge_guest
from accounts.personal_data import personal_data
from games.core.actions.games import end_game, restart_game
from games.core.actions.rebuilding import finish_pending_rebuilds
from games.models import Standing, TimePage, Verdict
from games.models.solo import average_of
from games.moderation.actions.rooms import rule_on_result
from tests.records.solo_history import LEFT_OUT, dots, expected_averages, expected_dots, store_times
from tests.support.clubs import make_class
from tests.support.pages import html, query_counts, text
from tests.support.playing import claim, member, open_room, race, result_of, start

pytestmark = pytest.mark.usefixtures("wait")
ALL_TIME = "/players/Mia/?period=all"


def some_times(count):
    """They improve, and one in 25 is unfinished."""
    chance = random.Random(count)
    return [
        None if chance.random() < 0.04 else chance.randrange(60_000, 120_000) - 100 * place
        for place in range(count)
    ]


def slugs(games):
    return [game.slug for game in games]


def api_figures(client):
    return client.get("/api/v1/players/Mia/").json()["statistics"][0]


def finish_rebuilds(wait):
    """A long history waits for a commit, which a test never makes."""
    wait(minutes=1)
    finish_pending_rebuilds()


@pytest.mark.parametrize(("size", "allowed"), LEFT_OUT.items())
def test_an_average_allows_as_many_unfinished_games_as_it_leaves_out(size, allowed):
    times = [1] * allowed + [60_000] * (size - 2 * allowed) + [None] * allowed
    assert average_of(size, times) == 60_000
    assert average_of(size, times[1:]) is None
    assert average_of(size, [*times[1:], None]) is None


def test_every_dot_and_average_follows_from_the_games_and_a_rebuild_agrees(wait, client, mia):
    times = some_times(198)
    games = slugs(store_times(mia, times))
    room = open_room(mia)
    for seconds in (31, 95, 30):  # These fill the second hundred, and begin the third.
        games.append(race(wait, room, mia, seconds=seconds).slug)
        times.append(1000 * seconds)
    claim(start(room), mia)
    wait(seconds=1)
    restart_game(code=room.code, by=mia)
    end_game(code=room.code, by=mia)
    games, times = [*games, ""], [*times, None]

    expected = expected_dots(games, times)
    assert expected_averages(times)["best_average_of_100_ms"]
    for _ in ("as played", "rebuilt"):
        assert dots(client.get(ALL_TIME)) == expected
        assert dots(client.get("/players/Mia/")) == [dot for dot in expected if dot[0] > 102]
        assert api_figures(client).items() >= expected_averages(times).items()
        call_command("rebuild_statistics", stdout=StringIO())


def test_the_profile_gives_each_average_or_says_why_it_has_none(client, mia):
    store_times(mia, [None, None, 70_000, 80_000, 85_000, 90_000, 130_000] + [100_000] * 5)
    assert text(client.get("/players/Mia/"), "#averages") == (
        "Average of 5 1:40.0 Best 1:25.0 Average of 12 – Too many unfinished games "
        "Average of 50 – 38 games to go Average of 100 – 88 games to go"
    )


def test_a_period_has_the_games_of_its_days(client, mia):
    yesterday_noon = timezone.now() - timedelta(hours=12)
    games = store_times(mia, [60_000] * 380, until=yesterday_noon, apart=timedelta(days=1))
    for period, count in [("week", 7), ("month", 30), ("year", 365), ("all", 380), ("", 100)]:
        page = client.get(f"/players/Mia/?period={period}")
        assert [dot[1] for dot in dots(page)] == slugs(games[-count:])
    refusal = client.get("/players/Mia/?period=decade")
    assert (refusal.status_code, "no such period" in refusal.text) == (400, True)


def test_choosing_a_period_keeps_the_calendars_month(client, mia):
    store_times(mia, [60_000])
    form = html(client.get("/players/Mia/?month=2030-12")).css_first("form:has(#period)")
    assert form.css_first("[name=month]").attributes["value"] == "2030-12"


def test_a_period_with_no_games_says_so(wait, client, mia):
    store_times(mia, [60_000])
    wait(days=8)
    assert "No times in this period." in text(client.get("/players/Mia/?period=week"))


def test_the_chart_is_also_told_in_words_and_as_a_table(client, mia):
    games = store_times(mia, [90_000, None, 70_000, 80_000])
    page = html(client.get("/players/Mia/"))
    assert page.css_first("#times-chart [role=img]").attributes["aria-label"] == (
        "3 solo times. Latest: 1:20.0. Fastest: 1:10.0."
    )
    rows = [[cell.text() for cell in row.css("td")] for row in page.css("#times-table tbody tr")]
    assert rows == [["1:20.0", "–", "1:10.0"], ["1:10.0", "–", "1:10.0"], ["1:30.0", "–", "1:30.0"]]
    assert page.css_first("#times-table a").attributes["href"] == games[-1].get_absolute_url()


def test_a_long_table_gives_the_fastest_of_each_few_games(client, mia):
    store_times(mia, [60_000 + 1000 * place for place in range(41)])
    rows = html(client.get("/players/Mia/")).css("#times-table tbody tr")
    cells = [(row.css_first("th").text().split()[0], row.css_first("a").text()) for row in rows]
    assert (len(cells), cells[0], cells[-1]) == (14, ("39–41", "1:38.0"), ("1–2", "1:00.0"))


def test_the_best_steps_down_at_each_record_and_the_average_begins_at_twelve(client, mia):
    store_times(mia, [80_000, 70_000, 75_000, 60_000] + [70_000] * 9)
    chart = html(client.get("/players/Mia/")).css_first("#times-chart")

    def numbers(name):
        return [int(n) for n in re.findall(r"(?<![h\d])\d+", chart.css_first(name).attrs["d"])]

    places = numbers(".dots")
    first, second, _, fourth = (places[n : n + 2] for n in range(0, 8, 2))
    assert first[1] < second[1] < fourth[1]
    assert numbers(".records") == numbers(".best")[:-1] == first + second + fourth
    assert numbers(".average")[::2] == places[::2][11:]


@pytest.mark.parametrize("count", [2, 60])
def test_one_very_slow_game_is_marked_at_the_top_and_flattens_nothing(client, mia, count):
    store_times(mia, [61_000, 1_500_000] + [69_000] * (count - 1))
    page = client.get("/players/Mia/")
    assert text(page, "#times-chart svg") == "1:00 1:02 1:04 1:06 1:08 1:10"
    assert (len(html(page).css(".too-slow")), len(dots(page))) == (1, count + 1)


def month_turn():
    return timezone.now().astimezone(UTC).replace(day=1, hour=0, minute=0, second=0)


@pytest.mark.parametrize(
    ("last", "this", "sentence"),
    [
        ([80, 90, 900], [70, None, 81], "takes 1:15.5 this month, 14.5 s faster than last month."),
        ([60], [62], "takes 1:02.0 this month, 2.0 s slower than last month."),
        ([60], [60], "takes 1:00.0 this month, the same as last month."),
        ([], [60], "takes 1:00.0 this month."),
        ([60], [], "took 1:00.0 last month, and this month has no times yet."),
        (range(1, 251), [100], "takes 1:40.0 this month, 25.5 s faster than last month."),
    ],
)
def test_this_month_is_compared_with_the_last_by_medians(client, mia, last, this, sentence):
    turn = month_turn()
    for all_seconds, days in [([5], -32), (last, -1), (this, 1)]:
        times = [seconds and 1000 * seconds for seconds in all_seconds]
        store_times(mia, times, until=turn + timedelta(days=days))
    assert text(client.get("/players/Mia/"), "#months") == f"A typical game {sentence}"


def test_a_month_begins_in_the_readers_time_zone(client, mia):
    store_times(mia, [60_000], until=month_turn() - timedelta(hours=2))
    assert "took 1:00.0 last month" in text(client.get("/players/Mia/"), "#months")
    client.cookies["time_zone"] = "Asia/Tokyo"
    assert "takes 1:00.0 this month" in text(client.get("/players/Mia/"), "#months")


def test_a_best_time_is_compared_once_twenty_others_have_one(client, mia, ada):
    def list_rival(seconds):
        line = {"value": 1000 * seconds, "order": 1000 * seconds, "reached_at": timezone.now()}
        board = {"mode": "normal", "kind": "time", "period": "all", "since": date.min}
        member(f"Rival {seconds}").standings.create(**board, **line)

    store_times(mia, [60_000])
    store_times(ada, [74_500])
    for seconds in range(56, 75):
        list_rival(seconds)
    assert api_figures(client)["faster_than_percent"] is None
    assert "of players" not in text(client.get("/players/Mia/"))

    list_rival(75)  # Four are faster, one is level and fifteen are slower.
    assert api_figures(client)["faster_than_percent"] == 75
    assert "faster than 75% of players" in text(client.get("/players/Mia/"))
    assert "faster than 4% of players" in text(client.get(ada.get_absolute_url()))  # 1 of 21


def test_the_best_average_of_5_has_a_leaderboard_for_each_period(wait, client, mia, noor, ada):
    def leaders(period):
        rows = client.get(f"/api/v1/leaderboards/?kind=average&period={period}").json()["results"]
        return [(row["name"], row["value"]) for row in rows]

    assert "sign up and finish five solo games" in text(client.get("/leaderboards/?kind=average"))
    store_times(mia, [10_000, 20_000, 30_000, 40_000, 90_000])
    store_times(noor, [35_000] * 4)
    store_times(ada, [5000] * 5)
    assert leaders("all") == [("Mia", 30_000)]

    wait(days=1)
    race(wait, open_room(mia), mia, seconds=50)
    race(wait, open_room(noor), noor, seconds=1)
    for _ in ("as played", "rebuilt"):
        assert leaders("day") == [("Noor", 35_000), ("Mia", 40_000)]
        assert leaders("all") == [("Mia", 30_000), ("Noor", 35_000)]
        call_command("rebuild_statistics", stdout=StringIO())
    assert text(client.get("/leaderboards/?kind=average"), "tbody") == "1 Mia 0:30.0 2 Noor 0:35.0"


def test_history_follows_a_merge_and_a_ruling_and_goes_with_the_account(
    wait, client, ada, mia, val
):
    times = some_times(120)
    earlier = timezone.now() - timedelta(days=20)
    games = store_times(ada, times[:110], until=earlier) + store_times(mia, times[110:])
    merge_guest(guest=ada, account=mia)
    finish_rebuilds(wait)
    assert dots(client.get(ALL_TIME)) == expected_dots(slugs(games), times)

    fastest = times.index(min(filter(None, times)))
    rule_on_result(result_of(games.pop(fastest), mia), by=val, verdict=Verdict.VOID)
    del times[fastest]
    finish_rebuilds(wait)
    assert dots(client.get(ALL_TIME)) == expected_dots(slugs(games), times)
    best = {name: ms for name, ms in expected_averages(times).items() if name.startswith("best")}
    assert personal_data(mia)["statistics"][0].items() >= best.items()
    line = Standing.objects.get(kind="average", period="all")
    assert line.value == best["best_average_of_5_ms"]

    assert TimePage.objects.count() == 1
    delete_account(by=mia)
    assert not TimePage.objects.exists()


def test_no_dot_shows_a_game_with_others_or_one_in_a_class(wait, client, client_of, mia, noor):
    club, pupil = make_class(mia, "Ada")
    alone = race(wait, open_room(mia), mia)
    race(wait, open_room(mia, noor), mia)
    race(wait, open_room(mia, is_practice=True), mia)
    pupils_game = race(wait, open_room(pupil), pupil)
    in_class = store_times(mia, [4000])[0]
    in_class.club, in_class.is_in_class = club, True
    in_class.save()
    call_command("rebuild_statistics", stdout=StringIO())

    assert [dot[1] for dot in dots(client.get(ALL_TIME))] == [alone.slug]
    assert [dot[1] for dot in dots(client_of(mia).get(pupil.get_absolute_url()))] == [
        pupils_game.slug
    ]
    assert client_of(noor).get(pupil.get_absolute_url()).status_code == 404


def test_a_longer_history_adds_no_query(client, mia, noor):
    store_times(mia, [60_000] * 101)
    store_times(noor, [60_000] * 301)
    assert len(set(query_counts(client, ["/players/Mia/", "/players/Noor/"]).values())) == 1
