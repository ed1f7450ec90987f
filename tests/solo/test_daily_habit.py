"""Streaks, the calendar and the spread of times. The tests begin on Wednesday 15 January 2031."""

from datetime import date, timedelta
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps

from accounts.actions import delete_account, merge_guest
from games.core.actions.rebuilding import rebuild_all_statistics
from games.models import DailyPuzzle, DailyResult, DailyStreak, Game, Participant, Verdict
from games.moderation.actions.rooms import rule_on_result
from games.solo.actions import draw_puzzle
from tests.solo.test_daily import begin, give_up, solve
from tests.support.clubs import make_class
from tests.support.pages import html, text
from tests.support.playing import guest, member, result_of

pytestmark = pytest.mark.usefixtures("wait")

DAY = timedelta(days=1)
BAND_ENDS = (30, 45, 60, 90, 120, 180, 300, float("inf"))


def streaks(page):
    """The current one, the longest, and the number of puzzles solved."""
    return [int(each.text()) for each in html(page).css("#streaks dd")]


def marks(page):
    return [link.attributes["aria-label"] for link in html(page).css("#calendar a[data-mark]")]


def bands(page):
    return [int(each.text()) for each in html(page).css("#spread tbody b")]


def stored():
    fields = "user", "day", "attempt", "mark", "ms", "is_public", "is_ranked"
    return set(DailyResult.objects.values_list(*fields)), set(DailyStreak.objects.values_list())


def streaks_by_hand(user, today):
    """For someone who has had at most one first try on each date."""
    solved = Game.objects.filter(participants__user=user, outcome="completed").exclude(
        pk__in=Participant.objects.filter(result__verdict="void").values("game")
    )
    firsts = {game.puzzle_day for game in solved if not game.unranked_reason}

    def run_up_to(day):
        return next(back for back in count() if day - back * DAY not in firsts)

    current = run_up_to(today) or run_up_to(today - DAY)
    longest = max(map(run_up_to, firsts), default=0)
    return [current, longest, len({game.puzzle_day for game in solved})]


def bands_by_hand(day):
    counts = [0] * len(BAND_ENDS)
    for each in Participant.objects.filter(game__puzzle_day=day, game__outcome="completed"):
        game, user = each.game, each.user
        is_fair = each.result.verdict == "fair" and not game.unranked_reason
        if is_fair and user.is_active and not user.is_pupil:
            seconds = (game.ended_at - game.started_at).total_seconds()
            counts[sum(seconds >= end for end in BAND_ENDS)] += 1
    return counts


def test_the_figures_follow_from_the_games_and_a_rebuild_or_an_upgrade_gives_the_same(
    wait, client, client_of, committing, mia, noor, omar, ada, ben, val
):
    _, pupil = make_class(val, "Zoe")
    for _ in range(3):
        solve(wait, mia)
        noors = solve(wait, noor)
        wait(days=1)
    give_up(mia)
    solve(wait, mia)
    solve(wait, mia, day=date(2031, 1, 2))
    solve(wait, noor)
    solve(wait, ada)
    wait(days=1)
    for user, seconds in (mia, 5), (noor, 0.1), (omar, 12), (ben, 50), (pupil, 8), (mia, 2):
        solve(wait, user, seconds)
    voided = member("Voided")
    with committing():
        rule_on_result(result_of(solve(wait, voided), voided), by=val, verdict=Verdict.VOID)
        rule_on_result(result_of(noors, noor), by=val, verdict=Verdict.VOID)
        merge_guest(guest=ada, account=omar)
    solve(wait, leaver := member("Leaver"))
    delete_account(by=leaver)

    today = date(2031, 1, 19)
    expected = {mia: [1, 3, 6], noor: [2, 2, 4], omar: [2, 2, 2], ben: [1, 1, 1], voided: [0, 0, 0]}
    for user, figures in (expected | {pupil: [1, 1, 1]}).items():
        for path in "/daily/", user.get_absolute_url():
            page = client_of(user).get(path)
            assert streaks(page) == streaks_by_hand(user, today) == figures
            assert bands(page) == bands_by_hand(today) == [0, 1, 0, 1, 0, 0, 0, 1]
    assert bands(client.get("/daily/?day=2031-01-17")) == bands_by_hand(date(2031, 1, 17))

    before = stored()
    migration = import_module("games.migrations.0024_daily_results")
    for fill in rebuild_all_statistics, lambda: migration.fill(apps, None):
        DailyResult.objects.all().delete()
        DailyStreak.objects.all().delete()
        fill()
        assert stored() == before
    DailyResult.objects.update(ms=1, is_ranked=True)
    rebuild_all_statistics()
    assert stored() == before


def test_a_streak_lasts_through_the_next_day_and_the_longest_for_good(wait, client_of, ada):
    solve(wait, ada)
    for expected in [1, 1, 1], [1, 1, 1], [0, 1, 1]:
        assert streaks(client_of(ada).get("/daily/")) == expected
        wait(days=1)


@pytest.fixture
def traveller(wait, client_of, mia):
    """Her browser, once she has a day of each kind."""
    client = client_of(mia)
    give_up(mia)
    solve(wait, mia, day=date(2031, 1, 10))
    wait(days=1, hours=8)
    solve(wait, mia)
    for zone in "America/Los_Angeles", "Australia/Sydney":
        client.cookies["time_zone"] = zone
        client.get("/conduct/")
        wait(hours=20)
    return client


def test_the_calendar_says_in_words_and_signs_how_each_day_went(traveller, mia):
    for path in "/daily/", mia.get_absolute_url():
        page = traveller.get(path)
        assert marks(page) == [
            "10 January: Solved later",
            "15 January: Given up",
            "16 January: Solved on the day",
            "17 January: Skipped by travel",
        ]
        signs = {use.html for use in html(page).css("#calendar td use")}
        assert len(signs) == len(html(page).css("#calendar .marks li")) == 4


def test_others_see_only_solved_days_and_streaks(traveller, client, mia, noor):
    page = client.get(mia.get_absolute_url())
    assert marks(page) == ["10 January: Solved later", "16 January: Solved on the day"]
    assert streaks(page)[1:] == [1, 2]
    assert "travel" not in text(page, "#dailies")
    assert not html(page).css("#spread")
    assert not html(client.get(noor.get_absolute_url())).css("#dailies")


def test_a_pupils_days_stay_in_their_class(wait, client, client_of, mia, noor):
    _, pupil = make_class(mia, "Zoe")
    solve(wait, pupil)
    assert streaks(client_of(mia).get(pupil.get_absolute_url())) == [1, 1, 1]
    assert client_of(noor).get(pupil.get_absolute_url()).status_code == 404
    assert not html(client.get("/daily/")).css("#spread table")
    assert text(client_of(pupil).get("/daily/"), "#spread [data-mine]") == "0:30–0:45 0 You: 0:30.0"


@pytest.mark.parametrize(
    ("languages", "month", "first_weekday", "column_of_the_1st"),
    [
        ("en-GB,en-US;q=0.8", "January 2031", "Monday", 2),
        ("en", "January 2031", "Monday", 2),
        ("en-US,en;q=0.9", "January 2031", "Sunday", 3),
        ("de,en-US;q=0.8", "Januar 2031", "Montag", 2),
        ("es-MX", "Enero de 2031", "domingo", 3),
        ("zh-CN", "2031年1月", "星期一", 2),
    ],
)
def test_the_calendar_has_the_readers_language_and_first_weekday(
    client, db, languages, month, first_weekday, column_of_the_1st
):
    page = client.get("/daily/", headers={"accept-language": languages})
    assert text(page, "#month") == month
    assert html(page).css_first("#calendar th").attributes["abbr"] == first_weekday
    assert [cell.text() for cell in html(page).css("#calendar td")].index("1") == column_of_the_1st


def days_that_open(page):
    return [link.attributes["href"][-10:] for link in html(page).css("#calendar td a")]


def test_the_calendar_opens_every_past_puzzle_and_no_future_one(client, mia):
    page = client.get("/daily/")
    assert days_that_open(page) == [f"2031-01-{day:02}" for day in range(1, 16)]
    assert not html(page).css("#month-on")
    december = client.get("/daily/" + html(page).css_first("#month-back").attributes["href"])
    assert (text(december, "#month"), len(days_that_open(december))) == ("December 2030", 31)
    assert text(client.get("/daily/?day=2030-06-09"), "#calendar [aria-current]") == "9"

    assert days_that_open(client.get("/daily/?month=0001-01"))[0] == "2030-01-15"
    assert client.get("/daily/?day=2028-02-27").status_code == 404
    DailyPuzzle.objects.create(day=date(2028, 2, 27), cards=draw_puzzle())
    oldest = client.get("/daily/?month=2028-02")
    assert days_that_open(oldest) == ["2028-02-27", "2028-02-28", "2028-02-29"]
    assert not html(oldest).css("#month-back")
    assert begin(mia, date(2028, 2, 27)).game.unranked_reason == "replay"
    assert client.get("/daily/?day=2028-02-26").status_code == 404


def test_a_month_that_is_no_month_gets_a_clear_error(client_of, mia):
    client = client_of(mia)
    for path in "/daily/", mia.get_absolute_url():
        assert text(client.get(path, {"month": "9999-12"}), "#month") == "January 2031"
        for odd in "soon", "2031-13", "2031-01-01", "9" * 5000:
            page = client.get(path, {"month": odd})
            assert (page.status_code, "like 2027-01." in page.text) == (400, True)


def test_the_spread_marks_my_first_try_and_says_how_many_it_beat(wait, client_of, ada):
    solve(wait, ada, seconds=10)
    solve(wait, ada, seconds=2)
    for number, seconds in enumerate((3, 10, 11, 12, 40, 60)):
        assert ("faster" in text(client_of(ada).get("/daily/"), "#spread")) == (number >= 5)
        solve(wait, guest(f"Guest {number}"), seconds)
    page = client_of(ada).get("/daily/")
    assert text(page, "#spread [data-mine]") == "1:00–1:30 4 You: 1:00.0"
    assert text(page, "#spread p") == (
        "You were faster than 66% of the others. 7 players solved it at the first try."
    )


def test_practice_is_marked_in_the_spread_but_not_counted(wait, client_of, mia):
    solve(wait, mia, seconds=3, day=date(2031, 1, 14))
    page = client_of(mia).get("/daily/?day=2031-01-14")
    assert text(page, "#spread [data-mine]") == "Under 0:30 0 You: 0:18.0"
