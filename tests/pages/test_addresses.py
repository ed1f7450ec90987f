"""Addresses that people reopen, and addresses that hold a name."""

import pytest
from django.urls import reverse

from tests.support.pages import text
from tests.test_permissions import ROUTES, scene  # noqa: F401

pytestmark = pytest.mark.django_db


def test_opening_the_address_of_any_form_shows_a_page(scene, client_of):  # noqa: F811
    client = client_of(scene.people["superuser"])
    for route, (method, arguments, _, _, who_may) in ROUTES.items():
        if method == "post" and who_may and not route.startswith("api:"):
            values = [argument.format(**scene.values) for argument in arguments]
            response = client.get(reverse(route.split()[0], args=values), follow=True)
            assert (route, response.status_code) == (route, 200)
            assert text(response, "h1")


@pytest.mark.parametrize(
    ("action", "leads_to"),
    [
        ("/join/", "/"),
        ("/safety/report/", "/"),
        ("/daily/play/", "/daily/"),
        ("/accounts/tokens/", "/accounts/settings/"),
        ("/rooms/BCDF2345/leave/", "/rooms/BCDF2345/"),
        ("/rooms/who%3F/join/", "/rooms/who%3F/"),
    ],
)
def test_the_address_of_a_form_leads_to_the_page_that_has_the_form(client, action, leads_to):
    assert client.get(action).url == leads_to


def test_posting_to_a_page_is_refused_in_words(client):
    response = client.post("/leaderboards/")
    assert (response.status_code, response["Allow"]) == (405, "GET, HEAD")
    assert "can’t be done at this address" in text(response)


def test_the_api_refuses_a_wrong_method_in_its_own_form(client):
    response = client.get("/api/v1/guests/")
    assert (response.status_code, response.json()["code"]) == (405, "method_not_allowed")
