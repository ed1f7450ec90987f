"""No header, cookie, charset, address or query is a fault of the site's."""

from urllib.parse import quote

import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse

from tests.support.pages import text
from tests.support.permissions import rolled_back
from tests.support.routes import ROUTES

pytestmark = pytest.mark.django_db

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"


def part(disposition, value):
    return f"--x\r\nContent-Disposition: form-data; {disposition}\r\n\r\n{value}\r\n--x--\r\n"


def post(client, path, content_type, body, **headers):
    return client.generic("POST", path, body, CONTENT_TYPE=content_type, headers=headers)


@pytest.mark.parametrize(
    ("content_type", "body", "headers"),
    [
        ("multipart/form-data", "x", {}),
        (MULTIPART, part("name*=a; name*0=b", "x"), {}),
        (f"{MULTIPART}; charset=hex", part("name=name", "x"), {}),
        (f"{FORM}; charset=undefined", "name=x", {}),
        (FORM, "name=x", {"Accept": "a/b; c*=nope'x'%41"}),
        (FORM, "name=x", {"HX-Current-URL": "http://["}),
        (FORM, "name=x", {"HX-Current-URL": "http://testserver//["}),
    ],
)
def test_what_cannot_be_parsed_is_refused_in_each_interfaces_form(
    client_of, ada, content_type, body, headers
):
    client = client_of(ada)
    page, reply, toast = (
        post(client, path, content_type, body, **headers | more)
        for path, more in [
            ("/accounts/name/", {}),
            ("/api/v1/rooms/", {}),
            ("/accounts/name/", {"HX-Request": "true"}),
        ]
    )
    assert (page.status_code, reply.status_code, toast.status_code) == (400, 400, 400)
    assert "can’t be read" in text(page, "main")
    assert reply.json()["code"] == "parse_error"
    assert (toast["HX-Reswap"], "can’t be read" in toast.text) == ("none", True)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (f"{FORM}; charset=latin-1", "username=Zo%EB"),
        (f"{MULTIPART}; charset=utf-7", part("name=username", "+2AA-")),
    ],
)
def test_a_pages_form_must_be_utf_8(content_type, body):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/accounts/login/")
    response = post(browser, "/accounts/login/", content_type, body)
    assert (response.status_code, "charset" in text(response, "main")) == (400, True)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (FORM, b"name=Zo%EB"),
        ("application/json", b'{"name": "Zo\xeb"}'),
        (MULTIPART, part("name=name", "Zoë").encode("latin-1")),
    ],
)
def test_a_program_may_use_another_charset(client, content_type, body):
    reply = post(client, "/api/v1/guests/", f"{content_type}; charset=latin-1", body)
    assert reply.json()["name"] == "Zoë"


def test_a_session_that_djangos_own_store_saved_still_opens(client_of, ada):
    client, stored = client_of(ada), SessionStore()
    stored.update(dict(client.session))
    stored.create()
    client.cookies[settings.SESSION_COOKIE_NAME] = stored.session_key
    assert client.get("/api/v1/me/").json()["name"] == "Ada"


@pytest.mark.parametrize("odd", ["\0\n", "9" * 30], ids=ascii)
def test_no_route_fails_on_an_odd_argument_or_query(scene, client_of, odd):
    client = client_of(scene.people["superuser"])
    names = ("next", "page", "mode", "day", "move", "room", "person", "message", "version")
    for route, (method, arguments, *_) in ROUTES.items():
        values = [argument.format(**scene.values) for argument in arguments]
        path = reverse(route.split()[0], args=values)
        addresses = [path.replace(f"/{value}/", f"/{quote(odd)}/") for value in values]
        if route.endswith("_changelist"):
            addresses += [f"{path}?{name}={quote(odd)}" for name in ("q", "p", "visibility")]
        elif not route.startswith("admin:"):
            addresses += [f"{path}?{'&'.join(f'{name}={quote(odd)}' for name in names)}"]
        for address in addresses:
            with rolled_back():
                assert getattr(client, method)(address).status_code < 500, address
            # The reply may have logged out. The rollback has brought the session back.
            client.cookies[settings.SESSION_COOKIE_NAME] = scene.sessions[scene.people["superuser"]]


def test_every_call_of_the_api_answers_options(scene, client_of):
    client = client_of(scene.people["superuser"])
    paths = {
        reverse(route.split()[0], args=[argument.format(**scene.values) for argument in arguments])
        for route, (_, arguments, *_) in ROUTES.items()
    }
    calls = [path for path in paths if path.startswith("/api/v1/") and "schema" not in path]
    assert calls
    assert [path for path in calls if client.options(path).status_code >= 500] == []
