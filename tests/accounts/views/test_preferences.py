from dataclasses import asdict

import pytest

from accounts.preferences import Preferences
from tests.support.pages import html, text
from tests.support.playing import claim, refused

pytestmark = pytest.mark.django_db

COLOUR_BLIND = asdict(Preferences(palette="colour-blind", theme="dark"))


def test_preferences_make_a_guest_and_arrive_with_the_page(client):
    assert client.post("/accounts/preferences/", COLOUR_BLIND).status_code == 204
    lesson = client.get("/learn/")
    assert html(lesson).css_first("html").attributes["data-theme"] == "dark"
    assert "Colour: red, gold or blue" in text(lesson)
    assert "green" not in text(lesson)


def test_a_refusal_names_the_colours_that_i_see(client_of, game, ada):
    client_of(ada).post("/accounts/preferences/", COLOUR_BLIND)
    with refused("not_a_set", "two are red and one is gold"):
        claim(game, ada, ["0000", "1000", "2111"])


def test_a_custom_colour_cannot_carry_css(client):
    inks = ["#000;} body{display:none", "#111111", "#222222", "#333333"]
    assert client.post("/accounts/preferences/", COLOUR_BLIND | {"inks": inks}).status_code == 400
