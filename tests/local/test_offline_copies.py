"""What the server does for the service worker, and for the installed site."""

from urllib.parse import urlsplit

import pytest

from accounts.actions import set_preferences
from accounts.models import User
from games.models import Room
from games.moderation.actions.site import announce
from tests.support.pages import html

pytestmark = pytest.mark.django_db


def worker_of(response):
    return html(response).css_first("#worker").attributes["data-url"]


def test_a_copy_has_its_readers_look_and_installs_the_worker_that_stored_it(client_of, mia):
    set_preferences(by=mia, theme="dark", palette="custom", inks=["#102030"] * 4, still=True)
    client = client_of(mia)
    worker = worker_of(client.get("/"))
    copy = client.get("/learn/tutorial/", headers={"Offline-Copy": urlsplit(worker).query})
    assert html(copy).css_first("html[data-theme=dark][data-still]:not([data-flipped])")
    assert "#102030" in copy.text
    assert "Mia" not in copy.text
    assert "no-store" in copy["Cache-Control"]
    assert worker_of(copy) == worker


@pytest.mark.parametrize("look", ["", "theme=gone", "card_keys=aa", "inks=</style>", "%"])
def test_a_copy_with_a_look_that_makes_no_sense_has_the_usual_one(client, look):
    copy = client.get("/offline/", headers={"Offline-Copy": look})
    assert worker_of(copy) == worker_of(client.get("/offline/"))


def test_a_form_is_never_taken_for_a_copy(client_of, mia):
    client_of(mia).post("/solo/", headers={"Offline-Copy": ""})
    assert Room.objects.get().host == mia


def test_a_copy_leaves_out_the_announcement_which_would_go_stale(client, val):
    announce(by=val, text="Well done, Mia!", length=None)
    assert "Well done" in client.get("/offline/").text
    assert "Well done" not in client.get("/offline/", headers={"Offline-Copy": ""}).text


def test_nothing_is_stored_while_a_developer_edits_files(client, settings):
    settings.DEBUG = True
    assert not html(client.get("/about/")).css("#worker")


def test_the_installed_sites_shortcuts_open_pages_and_make_no_guest_or_room(client):
    shortcuts = client.get("/manifest.webmanifest").json()["shortcuts"]
    assert [each["url"] for each in shortcuts] == ["/play/", "/daily/", "/local/"]
    for shortcut in shortcuts:
        assert client.get(shortcut["url"]).status_code == 200
    assert not User.objects.exists()
    assert not Room.objects.exists()


def test_the_solo_shortcut_starts_the_mode_that_was_played_last(client):
    client.post("/solo/", {"mode": "junior"})
    button = html(client.get("/play/")).css_first("form[action='/solo/'] button")
    assert (button.attributes["name"], button.attributes["value"]) == ("mode", "junior")
