"""A club's watch link, as pages and programs meet it."""

import pytest

from games.clubs.actions.clubs import delete_club
from games.clubs.actions.watch_links import find_watched_room, switch_watch_link
from games.core.actions.rooms import configure_room
from games.models import Seat
from tests.support.clubs import gather, let_outsiders_watch, make_class, make_club
from tests.support.pages import html, text
from tests.support.playing import ADDRESS, claim, refused, say, start
from tests.support.racing import score


def test_an_outsider_sees_the_game_with_no_way_in_and_takes_no_seat(client, mia, ada):
    club = make_club(mia, ada)
    room = gather(club, ada)
    say(room, ada, "Only for members")
    path, seats = f"/watch/{let_outsiders_watch(club, mia)}/", Seat.objects.count()
    waiting = client.get(path)
    claim(start(room), ada)
    playing = client.get(path)

    assert text(playing, ".last-claim .name") == "Ada"
    assert len(html(playing).css("#screen-board .cards > *")) >= 12
    for page in (waiting, playing):
        sent = (path + str(page.headers) + page.text).upper().replace("-", "")
        for secret in (room.code, club.invite_code, club.slug, "Only for members"):
            assert secret.upper() not in sent
        assert not html(page).css(".qr, .way-in, [ws-send]")
        assert html(page).css_first("meta[name=robots]").attributes["content"] == "noindex"
    assert Seat.objects.count() == seats
    assert client.get(f"/rooms/{room.code}/screen/").status_code == 404


@pytest.mark.parametrize(
    ("options", "secret"),
    [
        ({"hides_scores": True}, ".scores, .last-claim .name"),
        ({"format": "race"}, "#screen-board .cards > *"),
    ],
)
def test_an_outsider_sees_no_more_than_a_spectator(client, mia, ada, options, secret):
    club = make_club(mia, ada)
    configure_room(code=club.room.code, by=mia, **options)
    room = start(gather(club, ada))
    score(room, ada)
    page = client.get(f"/watch/{let_outsiders_watch(club, mia)}/")
    assert "Ada" in text(page, "#field")
    assert not html(page).css(secret)


def test_a_second_press_keeps_the_link_and_an_old_link_never_comes_back(client, client_of, mia):
    organiser, tab = client_of(mia), f"/clubs/{make_club(mia).slug}/watch-link/"

    def switch_on():
        return html(organiser.post(tab, follow=True)).css_first("#watch-link").attributes["value"]

    old = switch_on()
    assert switch_on() == old
    assert not html(organiser.post(tab + "off/", follow=True)).css("#watch-link")
    assert client.get(old).status_code == 404
    assert client.get(switch_on()).status_code == 200
    assert client.get(old).status_code == 404


def test_the_link_ends_with_its_club(client, mia):
    club = make_club(mia)
    key = let_outsiders_watch(club, mia)
    delete_club(club, by=mia)
    assert client.get(f"/watch/{key}/").status_code == 404


def test_a_class_never_has_a_link(client_of, mia):
    school, _pupil = make_class(mia, "Jack")
    with refused("is_a_class"):
        switch_watch_link(school, by=mia, on=True)
    assert "watch-link" not in client_of(mia).get(school.get_absolute_url()).text
    assert "watch-link" not in client_of(mia).get(school.room.get_absolute_url()).text
    assert client_of(mia).get(f"/clubs/{school.slug}/watch-link/").status_code == 400


def test_after_many_wrong_guesses_even_a_right_one_is_refused(settings, mia):
    key = let_outsiders_watch(make_club(mia), mia)
    settings.RATE_LIMITS = True
    for guess in range(200):
        with refused("no_such_link"):
            find_watched_room(str(guess), user=None, address=ADDRESS)
    with refused("rate_limited"):
        find_watched_room(key, user=None, address=ADDRESS)


def test_a_program_switches_the_link_and_only_organisers_are_told_it(api, client, mia, ada):
    club = f"clubs/{make_club(mia, ada).slug}/"
    path = api(mia).ok("post", club + "watch-link/")["watch_path"]
    assert client.get(path).status_code == 200
    assert api(ada).ok("get", club)["watch_path"] is None
    assert api(mia).ok("delete", club + "watch-link/")["watch_path"] is None
    assert client.get(path).status_code == 404
