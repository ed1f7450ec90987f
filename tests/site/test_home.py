from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.core.actions.rooms import close_room
from games.models import Room
from games.solo.actions import play_daily
from tests.support.pages import html, text
from tests.support.playing import ADDRESS, claim, connected, fresh, open_room, race, roles

pytestmark = pytest.mark.django_db


def test_play_solo_reaches_a_dealt_board_in_one_click(client):
    address = client.post("/solo/").url
    connected(Room.objects.get())
    page = html(client.get(address))
    assert len(page.css("#board button[data-card][aria-pressed=false]")) >= 12
    assert User.objects.get().is_guest


def test_memory_against_the_computer_is_refused_and_makes_no_room(client):
    response = client.post("/computer/", {"mode": "memory"})
    assert response.status_code == 400
    assert "Computers don’t play Memory." in response.text
    assert not Room.objects.exists()


def test_the_computer_plays_my_mode(client):
    response = client.post("/computer/", {"mode": "junior"})
    room = Room.objects.get(mode="junior")
    assert response.url == room.get_absolute_url()
    assert room.seats.filter(user__computer_level=2).exists()


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_creating_a_room_makes_its_creator_host(client, visibility):
    response = client.post("/rooms/", {"visibility": visibility})
    room = Room.objects.get(visibility=visibility, host=User.objects.get())
    assert response.url == f"/rooms/{room.code}/"


@pytest.mark.parametrize(
    "typing",
    [
        str.lower,
        lambda code: f"{code[:4]}-{code[4:]}",
        lambda code: f" {code[:2]} {code[2:]}",
        lambda code: f"{code}\n",
        lambda code: f"https://set.example/rooms/{code}/",
        lambda code: f"Join me: http://192.168.1.4:8000/rooms/{code}?utm_source=chat",
    ],
)
def test_a_code_finds_its_room_however_it_is_typed(client_of, room, cy, typing):
    assert client_of(cy).post("/join/", {"code": typing(room.code)}).url == f"/rooms/{room.code}/"
    assert roles(room)[cy] == "player"


def test_a_wrong_code_says_so_keeps_what_was_typed_and_makes_no_guest(client):
    response = client.post("/join/", {"code": "BCDF-<b>"})
    assert response.status_code == 404
    assert "no room with that code" in text(response, ".error")
    assert html(response).css_first("[name=code]").attributes["value"] == "BCDF-<b>"
    assert not User.objects.exists()


def test_a_closed_rooms_code_says_so(client, room, ada):
    close_room(code=room.code, by=ada)
    assert "closed" in text(client.post("/join/", {"code": room.code}), ".error")


def test_looking_creates_nothing(client, room):
    for path in (
        "/",
        "/learn/tutorial/",
        "/solo/",
        "/rooms/",
        f"/rooms/{room.code}/",
        f"/rooms/{room.code}/join/",
    ):
        client.get(path)
    assert (User.objects.count(), Session.objects.count()) == (2, 0)


def test_the_home_page_behind_the_back_button_still_works_for_a_new_guest():
    client = Client(enforce_csrf_checks=True)
    token = html(client.get("/")).css_first("[name=csrfmiddlewaretoken]").attributes["value"]
    for _ in range(2):
        assert client.post("/solo/", {"csrfmiddlewaretoken": token}).status_code == 302


def test_a_guests_session_lasts_a_year_from_its_last_use(client, wait):
    client.post("/solo/")
    for _ in range(2):
        wait(days=360)
        assert client.get("/").wsgi_request.user.is_authenticated
    wait(days=366)
    assert not client.get("/").wsgi_request.user.is_authenticated


def test_an_unknown_host_gets_a_page_that_says_what_to_check(client):
    response = client.get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "SITE_URL" in text(response)


def solve_the_daily(wait, user):
    room = connected(play_daily(by=user, day=timezone.localdate(), address=ADDRESS))
    while fresh(room).is_playing:
        wait(seconds=5)
        claim(room, user)


def test_six_cards_give_way_to_my_figures_once_i_have_finished_a_game(wait, client_of, mia):
    client = client_of(mia)
    assert len(html(client.get("/")).css("#exercise .card")) == 6
    game = race(wait, open_room(mia), mia)
    page = client.get("/")
    assert not html(page).css("#exercise, .lead")
    assert text(page, "#streak strong") == "0 days"
    assert html(page).css_first("#best").attributes["href"] == game.get_absolute_url()


def test_my_mode_is_chosen_and_my_best_and_the_days_times_are_in_it(wait, client_of, mia):
    race(wait, open_room(mia), mia)
    client = client_of(mia)
    client.post("/solo/", {"mode": "junior"})
    page = client.get("/")
    assert html(page).css_first("#solo [name=mode][checked]").attributes["value"] == "junior"
    assert text(page, "#mode-name") == "Set Junior"
    assert text(page, "#best") == "Your best None yet Set Junior"
    assert not html(page).css(".best-times")


def test_todays_best_times_are_listed_fastest_first_until_midnight(wait, client, mia, noor):
    race(wait, open_room(mia), mia, seconds=6)
    race(wait, open_room(noor), noor, seconds=3)
    assert [name.text() for name in html(client.get("/")).css(".times .name")] == ["Noor", "Mia"]
    wait(days=1)
    assert not html(client.get("/")).css(".times .name")


def test_a_streak_outgrows_its_week_and_ends_with_a_missed_day(wait, client_of, mia):
    client = client_of(mia)
    for days in range(1, 10):
        solve_the_daily(wait, mia)
        assert text(client.get("/"), "#streak strong").split()[0] == str(days)
        wait(days=1)
    page = client.get("/")
    assert text(page, "#streak strong") == "9 days"
    assert (len(html(page).css(".week .done")), html(page).css(".solved")) == (6, [])
    wait(days=1)
    assert text(client.get("/"), "#streak strong") == "0 days"


@pytest.fixture
def caching(settings, wait):
    settings.HOME_CACHED_FOR = timedelta(seconds=1)
    yield
    cache.clear()


def test_a_closed_room_leaves_the_cached_list_within_a_second(caching, wait, client, ada):
    room = open_room(ada, visibility="public")
    assert "Ada" in text(client.get("/"), "#rooms")
    close_room(code=room.code, by=ada)
    assert "Ada" in text(client.get("/"), "#rooms")
    wait(seconds=1)
    assert "Ada" not in text(client.get("/"), "#rooms")


def test_the_cache_keeps_languages_and_visitors_apart(caching, client, client_of, ada):
    open_room(ada, visibility="public")
    assert "hidden" in html(client_of(ada).get("/")).css_first("#online").attributes
    page = client.get("/")
    assert "hidden" not in html(page).css_first("#online").attributes
    assert "Waiting" in text(page, "#rooms")
    assert "Waiting" not in text(client.get("/", headers={"Accept-Language": "de"}), "#rooms")
