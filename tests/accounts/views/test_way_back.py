"""Logging in, signing up and resetting a password all end where they began."""

import re
from io import StringIO

import pytest
from django.core.management import call_command

from tests.accounts.views.test_auth import choose_new_password, log_in, sign_up
from tests.support.clubs import make_club
from tests.support.pages import html, text
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db


def link(response, words):
    return next(a.attributes["href"] for a in html(response).css("a") if a.text() == words)


def ends_at(response):
    """The page on which a browser settles after this redirect."""
    page = response.client.get(response.url, follow=True)
    assert page.status_code == 200
    return page.wsgi_request.get_full_path()


def administrators_link(name):
    call_command("reset_link", name, stdout=(printed := StringIO()))
    return printed.getvalue().strip().partition(":8000")[2]


@pytest.fixture
def name_taken(client, room, mia):
    response = client.post(f"/rooms/{room.code}/join/", {"name": "Mia"})
    assert "taken" in text(response, ".error")
    return response


def test_logging_in_from_a_refused_invitation(client, room, name_taken):
    assert (
        ends_at(log_in(client, "Mia", path=link(name_taken, "Log in"))) == room.get_absolute_url()
    )


def test_signing_up_from_a_refused_invitation(client, room, name_taken):
    assert (
        ends_at(sign_up(client, "Zoë", path=link(name_taken, "Sign up"))) == room.get_absolute_url()
    )


def choose_german(page):
    back = html(page).css_first("footer .languages [name=next]").attributes["value"]
    return page.client.post("/accounts/language/", {"language": "de", "next": back})


def test_choosing_a_language_at_a_refused_invitation(room, name_taken):
    assert ends_at(choose_german(name_taken)) == room.get_absolute_url()


def test_a_refused_invitation_to_a_club_is_the_way_back(client, mia, noor):
    invitation = make_club(mia).invite_path
    refused = client.post(invitation, {"name": "Mia"})
    assert ends_at(choose_german(refused)) == invitation
    assert log_in(client, "Noor", path=link(refused, "I have an account")).url == invitation


def test_a_wrong_password_keeps_the_way_back(client, room, name_taken):
    wrong = log_in(client, "Mia", "wrong", path=link(name_taken, "Log in"))
    assert ends_at(sign_up(client, "Zoë", path=link(wrong, "Sign up"))) == room.get_absolute_url()


@pytest.fixture
def forgotten(client, name_taken):
    return link(client.get(link(name_taken, "Log in")), "Forgotten your password?")


def test_resetting_a_password_by_e_mail(client, room, forgotten, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.example"
    first_tab = client.post(forgotten, {"email": "mia@example.com"}).url
    wait_until(lambda: mailoutbox, "the e-mail")
    second_tab = choose_new_password(client, re.search(r"http://\S+", mailoutbox[0].body)[0]).url
    for path in (first_tab, second_tab):
        assert ends_at(log_in(client, "Mia", "open diamonds", path)) == room.get_absolute_url()


def test_resetting_a_password_through_an_administrator(client, room, forgotten):
    client.get(forgotten)
    path = choose_new_password(client, administrators_link("Mia")).url
    assert ends_at(log_in(client, "Mia", "open diamonds", path)) == room.get_absolute_url()


@pytest.mark.parametrize("query", ["", "?next=//elsewhere.example"])
def test_a_later_reset_with_no_way_back_on_this_site_ends_at_home(client, forgotten, query):
    client.get(forgotten)
    client.get(f"/accounts/reset/{query}")
    path = choose_new_password(client, administrators_link("Mia")).url
    assert log_in(client, "Mia", "open diamonds", path).url == "/"


@pytest.mark.parametrize("form", ["signup", "login", "reset"])
@pytest.mark.parametrize("back", ["nowhere", "/players/小明/", "/a;b\n"], ids=ascii)
def test_an_odd_way_back_breaks_nothing(client_of, mia, form, back):
    assert client_of(mia).get(f"/accounts/{form}/", {"next": back}).status_code in (200, 302)
