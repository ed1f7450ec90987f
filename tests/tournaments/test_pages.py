from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from games.core.actions.seats import leave_room
from games.models import Tournament
from games.tournaments.actions import cancel_tournament, change_tournament, join_tournament
from tests.core.pages.test_places import TIES, play_to_podium, steps
from tests.support.clubs import join, make_club
from tests.support.pages import html, query_counts, text
from tests.support.playing import guest, see
from tests.support.racing import score
from tests.tournaments.scheduling import current, play_round, schedule, table


def test_the_form_reads_its_time_in_the_chosen_zone(client_of, mia):
    plan = {"name": "Cup", "mode": "normal", "rounds": 3, "time_limit": 60, "break_length": 30}
    plan |= {"time_zone": "America/New_York", "visibility": "public"}
    client = client_of(mia)
    for impossible in ("2031-03-09T02:30", "0001-01-01T00:00", "9999-12-31T23:59", "soon"):
        assert client.post("/tournaments/new/", plan | {"starts_at": impossible}).status_code == 400
    address = client.post("/tournaments/new/", plan | {"starts_at": "2031-01-17T20:00"}).url
    assert Tournament.objects.get().starts_at == datetime(2031, 1, 18, 1, tzinfo=UTC)
    field = html(client.get(f"{address}change/")).css_first("[name=starts_at]")
    assert field.attributes["value"] == "2031-01-17T20:00"


def test_only_public_tournaments_are_on_a_strangers_home_page(client, wait, mia):
    schedule(mia, name="Open cup", visibility="public")
    schedule(mia, name="By link")
    schedule(mia, name="Ours", club=make_club(mia))
    assert [a.text() for a in html(client.get("/")).css(".tournament-rows a")] == ["Open cup"]


def test_the_calendar_file_keeps_a_name_as_text_and_follows_a_change(client, wait, mia):
    name = 'Cup; "A", B\\n END:VEVENT/é'
    tournament = schedule(mia, name=name)
    cancel_tournament(tournament, by=mia)
    reply = client.get(f"{tournament.get_absolute_url()}calendar.ics")
    [event] = Calendar.from_ical(reply.content).walk("VEVENT")
    assert (event["summary"], event["status"], event["sequence"]) == (name, "CANCELLED", 1)
    assert (event.start, event.duration.seconds) == (tournament.starts_at, 130)


def test_a_finished_tournament_has_a_podium_its_games_and_a_csv(client, wait, mia, ada):
    tournament = schedule(mia, ada, formula := guest("=1+1"), rounds=1)
    game = play_round(wait, tournament, {formula: 2, ada: 1})
    page = client.get(tournament.get_absolute_url())
    assert text(page, ".podium") == "1 =1+1 2 2 Ada 1"
    assert html(page).css_first("#round-1").attributes["href"] == game.get_absolute_url()
    rows = client.get(f"{tournament.get_absolute_url()}standings.csv").text.splitlines()
    assert rows[1:] == ["1,'=1+1,2,2,2", "2,Ada,1,1,1"]


def test_a_tournament_that_was_called_off_has_no_form(client_of, wait, mia):
    tournament = schedule(mia)
    cancel_tournament(tournament, by=mia)
    path = tournament.get_absolute_url()
    assert client_of(mia).get(f"{path}change/").url == path


def test_an_open_page_is_drawn_again_when_the_plan_changes(client, wait, mia):
    tournament, htmx = schedule(mia), {"HX-Request": "true"}
    path = tournament.get_absolute_url()
    polled = html(client.get(path)).css_first("#live").attributes["hx-get"]
    assert "HX-Redirect" not in client.get(polled, headers=htmx)
    change_tournament(tournament, by=mia, rounds=4)
    assert client.get(polled, headers=htmx)["HX-Redirect"] == path


def test_a_week_that_is_over_leads_to_the_next(client_of, wait, mia):
    skipped = schedule(mia, club=make_club(mia), repeats_weekly=True)
    cancel_tournament(skipped, by=mia, only_this_week=True)
    following = Tournament.objects.exclude(pk=skipped.pk).get()
    link = html(client_of(mia).get(skipped.get_absolute_url())).css_first("#following a")
    assert link.attributes["href"] == following.get_absolute_url()


def test_the_room_of_a_tournament_that_is_called_off_leads_to_its_page(client_of, mia, ada):
    cancel_tournament(tournament := schedule(mia, ada), by=mia)
    reply = client_of(ada).get(tournament.room.get_absolute_url())
    assert reply.url == tournament.get_absolute_url()


def test_a_tournaments_live_standings_count_a_leaver_last(wait, mia, ada, ben):
    tournament = schedule(mia, ada, ben)
    wait(minutes=1)
    see(tournament.room, ada, ben)
    score(tournament.room, ben, times=3)
    score(tournament.room, ada)
    leave_room(code=tournament.room.code, by=ben)
    live = table(tournament)
    wait(minutes=1)
    assert live == table(tournament) == [(1, "Ada", 2), (2, "Ben", 1)]


@pytest.mark.parametrize(("sets", "podium"), TIES)
def test_ties_stand_level_on_every_podium(wait, client_of, mia, sets, podium):
    players = [guest(name) for name in ("Ada", "Ben", "Cy", "Di")]
    tournament, client = schedule(mia, *players, rounds=1), client_of(players[0])
    wait(minutes=1)
    see(tournament.room, *players)
    expected = play_to_podium(wait, client, tournament.room, players, sets, podium)
    assert steps(html(client.get(current(tournament).get_absolute_url())), ".podium") == expected


def test_pages_take_as_many_queries_with_more_players_and_rounds(wait, client_of, mia, ada):
    club, tournament = make_club(mia), schedule(mia, rounds=3, break_length=600)
    paths = ["/", "/clubs/", "/tournaments/", tournament.get_absolute_url()]
    paths += [club.get_absolute_url(), f"/api/v1/tournaments/{tournament.slug}/"]

    def queries_after_a_round_with(*newcomers):
        for person in newcomers:
            join(club, person)
            join_tournament(tournament, by=person)
            schedule(mia, club=club, visibility="club", starts_at=datetime(2031, 6, 1, tzinfo=UTC))
        play_round(wait, tournament, dict.fromkeys(newcomers, 1))
        return query_counts(client_of(mia), paths)

    few = queries_after_a_round_with(ada)
    assert queries_after_a_round_with(*map(guest, "XYZ")) == few


def test_the_big_screen_shows_the_next_round_and_then_the_podium(client, wait, mia, ada, ben):
    tournament = schedule(mia, ada, ben)
    path = f"/rooms/{tournament.room.code}/screen/"
    assert not html(client.get(path)).css(".outcome")
    play_round(wait, tournament, {ada: 2, ben: 1})
    page = client.get(path)
    assert text(page, ".next-round h2") == "Round 2 of 2 starts in"
    assert text(page, ".outcome .note") == "Points after round 1"
    assert text(page, ".outcome .names") == "1 Ada 2 2 Ben 1"
    play_round(wait, tournament, {ada: 2, ben: 1})
    page = client.get(path)
    assert not html(page).css(".next-round")
    assert text(page, "#state h2") == "Final standings"
    assert text(page, ".outcome .steps") == "Ada 4 points 1 Ben 2 points 2"
