import csv
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.core.actions.games import end_game
from tests.support.pages import html, text
from tests.support.playing import fresh, member, open_room, race, start


def listed(client, path):
    return [
        link.attributes["href"].split("/")[2]
        for link in html(client.get(path)).css("#history th a")
    ]


def test_a_private_game_is_listed_only_to_its_players(wait, client, client_of, mia, noor, omar):
    solo = race(wait, open_room(mia), mia).slug
    public = race(wait, open_room(mia, noor, visibility="public"), mia).slug
    private = race(wait, open_room(mia, noor), mia).slug
    for viewer, expected in [
        (client, [public, solo]),
        (client_of(omar), [public, solo]),
        (client_of(noor), [private, public, solo]),
        (client_of(mia), [private, public, solo]),
    ]:
        assert listed(viewer, "/players/Mia/") == expected
        assert [
            g["id"] for g in viewer.get("/api/v1/players/Mia/games/").json()["results"]
        ] == expected
        assert (private in viewer.get("/players/Mia/games.csv").text) == (private in expected)


def test_no_record_leaks_a_private_rooms_code(wait, client, mia):
    room = open_room(mia)
    slug = race(wait, room, mia).slug
    for path in [f"games/{slug}/", "players/Mia/", "leaderboards/"]:
        for prefix in ("/", "/api/v1/"):
            page = client.get(prefix + path)
            assert page.status_code == 200
            assert room.code not in page.text
            assert str(room) not in page.text


def test_history_is_filtered_and_paged(wait, client_of, mia, noor):
    solos = [race(wait, open_room(mia), mia).slug for _ in range(16)]
    chain = race(wait, open_room(mia, noor, mode="chain"), mia).slug
    client = client_of(mia)
    assert listed(client, "/players/Mia/?mode=CHAIN") == [chain]
    assert listed(client, "/players/Mia/?company=multiplayer") == [chain]
    assert listed(client, "/players/Mia/?company=solo") == solos[:0:-1]
    following = html(client.get("/players/Mia/?company=solo")).css_first("#page-on")
    assert listed(client, "/players/Mia/" + following.attributes["href"]) == solos[:1]


@pytest.mark.parametrize(
    "path",
    ["/players/Mia/", "/leaderboards/", "/api/v1/leaderboards/", "/api/v1/players/Mia/games/"],
)
@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("page=0", 400, "A page is a number"),
        ("page=abc", 400, "A page is a number"),
        ("page=" + "9" * 30, 400, "A page is a number"),
        ("page=999999", 200, ""),
        ("mode=NORMAL", 200, ""),
        ("mode=nope", 400, "no such mode"),
        ("mode=%00", 400, "no such mode"),
    ],
)
def test_an_odd_query_gets_a_sensible_page_or_its_cause(client, mia, path, query, status, cause):
    response = client.get(f"{path}?{query}")
    assert response.status_code == status
    assert cause in response.text


@pytest.mark.parametrize("name", ["=1+1", "+Zoë", "-Zoë", "@Zoë"])
def test_a_name_stays_text_in_a_spreadsheet(wait, client_of, mia, name):
    rival = member(name)
    race(wait, open_room(rival, mia), mia)
    for player, column in [(rival, "player"), (mia, "opponents")]:
        content = client_of(player).get(f"{player.get_absolute_url()}games.csv").content
        assert content.startswith(b"\xef\xbb\xbf")
        [row] = csv.DictReader(StringIO(content.decode("utf-8-sig")))
        assert row[column] == f"'{name}"


def test_a_games_page_has_its_ranking_ratings_and_timed_moves(wait, client, mia, noor):
    page = client.get(race(wait, open_room(mia, noor), noor, mia, noor).get_absolute_url())
    assert "1 Noor 2 100% 5.0 s 1263 +63 2 Mia 1 100% 5.0 s 1137 −63" in text(page, "#ranking")
    assert text(page, "#move-2") == "Mia 0:10.0 · took 5.0 s"


def test_a_running_game_has_no_page_and_one_ended_early_says_so(client, mia):
    room = start(open_room(mia))
    for prefix in ("", "/api/v1"):
        assert client.get(prefix + room.game.get_absolute_url()).status_code == 404
    end_game(code=room.code, by=mia)
    for path in (room.game.get_absolute_url(), "/players/Mia/"):
        assert "Ended early" in text(client.get(path))
    assert "No times yet." in text(client.get("/leaderboards/"))


def test_the_end_screen_shows_a_rating_change_or_a_personal_best(wait, client_of, mia, noor):
    for room, expected in [(open_room(mia, noor), "1263 +63"), (open_room(mia), "Personal best")]:
        race(wait, room, mia)
        assert expected in text(client_of(mia).get(fresh(room).get_absolute_url()), "#results")


def test_a_profile_gives_results_and_a_provisional_rating_in_words(wait, client, mia, noor):
    race(wait, open_room(mia), mia)
    race(wait, open_room(mia, noor), mia)
    race(wait, open_room(mia, noor), noor)
    page = client.get("/players/Mia/")
    assert text(page, ".recent-results ol") == "Solo Won Lost"
    assert text(page, "#figures dl").startswith("Best time 0:05.0 Provisional rating 1")


def test_one_game_is_enough_for_both_charts(wait, client, mia, noor):
    race(wait, open_room(mia, noor), mia)
    charts = html(client.get("/players/Mia/")).css(".chart")
    assert [len(chart.css("circle")) for chart in charts] == [1, 1]


def test_my_rank_shows_when_it_is_off_the_page(wait, client_of, mia):
    for player in [*(member(f"Rival {n}") for n in range(26)), mia, member("Later")]:
        race(wait, open_room(player), player)
    assert text(client_of(mia).get("/leaderboards/"), "tfoot") == "27 Mia 0:05.0"
    assert text(client_of(mia).get("/leaderboards/?page=2"), "tr[data-mine]") == "27 Mia 0:05.0"


def test_an_empty_board_says_how_to_get_on_it(db, client):
    assert "sign up and play Set Chain against" in text(
        client.get("/leaderboards/?mode=chain&kind=rating")
    )


def test_pages_make_a_fixed_number_of_queries(client_of, mia):
    call_command("seed", players=30, games=120, stdout=StringIO())
    client = client_of(mia)
    client.get("/")
    for path, most in [
        # Three ask about friendship, daily puzzles and how many players are slower.
        (User.objects.order_by("pk")[1].get_absolute_url(), 11),
        *((f"/leaderboards/?kind={kind}", 5) for kind in ("rating", "time", "sets")),
    ]:
        with CaptureQueriesContext(connection) as queries:
            assert len(html(client.get(path)).css("tbody tr")) > 5
        assert len(queries) <= most
