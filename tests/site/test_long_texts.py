"""Every text is checked for its length before anything reads it."""

import json
from urllib.parse import quote, urlencode

import pytest
from django.contrib.auth.hashers import make_password
from django.forms import PasswordInput
from django.test import Client

from accounts import names
from accounts.models import User
from accounts.requests.lengths import LONG_TEXTS, MAX_TEXT, PASSWORDS
from tests.support import clubs
from tests.support.fields import all_fields
from tests.support.pages import text
from tests.support.permissions import address_of, rolled_back
from tests.support.playing import member, refused, say
from tests.support.routes import ROUTES

pytestmark = pytest.mark.django_db

# Marks of two classes, in the order that takes longest to put right.
MARKS = "e" + "\N{COMBINING ACUTE ACCENT}" * 64_000 + "\N{COMBINING GRAVE ACCENT BELOW}" * 64_000
TOO_LONG, LIMIT = "x" * (MAX_TEXT + 1), "at most 1,000 characters"
FORM, JSON = "application/x-www-form-urlencoded", "application/json"


def post_json(client, path, /, **body):
    return client.post(f"/api/v1/{path}", json.dumps(body, ensure_ascii=False), JSON)


def refusal(reply):
    return reply.status_code, reply.json()["code"]


@pytest.mark.parametrize(
    ("page", "call", "field"),
    [
        ("/class/", "pupil-sessions/", "code"),
        ("/join/", "clubs/join/", "code"),
        ("/clubs/", "clubs/", "name"),
        ("/accounts/name/", "rooms/", "name"),
    ],
)
def test_a_code_or_name_of_128_000_marks_is_refused_unread(client_of, mia, page, call, field):
    client = client_of(mia)
    response = client.post(page, {field: MARKS})
    assert (response.status_code, LIMIT in text(response, "main")) == (400, True)
    reply = post_json(client, call, **{field: MARKS})
    assert (*refusal(reply), LIMIT in reply.json()["detail"]) == (400, f"bad_{field}", True)


@pytest.mark.once
def test_every_field_of_every_form_and_serializer_has_a_limit(client_of, mia):
    """A field that the common limit leaves out must be one that is tested below."""
    client, fields = client_of(mia), list(all_fields())
    unlimited = {
        name
        for name in {name for _, name, _ in fields}
        if LIMIT not in client.post("/accounts/name/", {name: TOO_LONG}).text
        or LIMIT not in post_json(client, "rooms/", **{name: TOO_LONG}).text
    }
    assert unlimited <= PASSWORDS | LONG_TEXTS
    assert {(kind.__name__, name) for kind, name, _ in fields if name in LONG_TEXTS} == {
        ("ClassListForm", "names"),
        ("PupilNamesSerializer", "names"),
        ("PastedListSerializer", "text"),
        ("NoticeForm", "text"),
        ("ChatSerializer", "text"),
        ("ListReadingSerializer", "names"),  # Only ever sent.
    }
    for kind, name, field in fields:
        assert name not in PASSWORDS or isinstance(field.widget, PasswordInput), kind


def test_every_route_refuses_a_long_text_in_each_field_that_it_takes(scene, client_of):
    client, accepted = client_of(scene.people["host"]), []
    for route, (method, _, _, body, _) in ROUTES.items():
        for name in body.keys() - LONG_TEXTS:
            sent = body | {name: TOO_LONG}
            kind, data = (JSON, json.dumps(sent)) if "api:" in route else (FORM, urlencode(sent))
            with rolled_back():
                reply = client.generic(
                    method, address_of(route, ROUTES[route], scene.values), data, kind
                )
            if reply.status_code != 400 or LIMIT not in reply.text:
                accepted.append((route, name))
    assert accepted == []


def test_the_longer_texts_have_limits_of_their_own(client_of, mia, val, room, ada):
    school, teacher = clubs.make_class(mia)[0].slug, client_of(mia)
    page = teacher.post(f"/clubs/{school}/pupils/add/", {"names": MARKS})
    assert "That list has over" in text(page, "main")
    reading = post_json(teacher, f"clubs/{school}/pupil-lists/", text=MARKS)
    assert refusal(reading) == (400, "list_too_long")
    pupils = post_json(teacher, f"clubs/{school}/pupils/", names=[MARKS])
    assert (*refusal(pupils), LIMIT in pupils.text) == (400, "bad_name", True)
    notice = client_of(val).post("/admin/do/announce/", {"text": MARKS, "length": "1"})
    assert "at most 250 characters" in text(notice)
    with refused("bad_message", "at most 250 characters, not 128001"):
        say(room, ada, MARKS)


def test_a_long_list_gets_its_own_refusal_whatever_it_holds(client_of, mia, game, ada):
    school = clubs.make_class(mia)[0].slug
    pupils = post_json(client_of(mia), f"clubs/{school}/pupils/", names=[None] * 9990)
    assert (*refusal(pupils), "can have 100 pupils" in pupils.text) == (409, "club_full", True)
    claim = post_json(client_of(ada), f"rooms/{game.code}/claims/", cards=[{}] * 9990)
    assert refusal(claim) == (400, "malformed_claim")


def test_a_long_password_that_is_already_stored_still_works(client):
    long, new = "7 " * MAX_TEXT, "0451 7782 3096 6"
    User.objects.filter(pk=member("Mia").pk).update(password=make_password(long))
    assert client.post("/accounts/login/", {"username": "Mia", "password": long}).status_code == 302
    assert client.post("/accounts/email/", {"contact-password": long}).status_code == 302
    change = {"old_password": long, "new_password1": new, "new_password2": new}
    assert client.post("/accounts/password/", change).status_code == 302


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        (f"/players/{quote(MARKS)}/", {}),
        (f"/rooms/{TOO_LONG}/", {}),
        (f"/safety/menu/?room={quote(MARKS)}", {}),
        ("/", {"Accept": "a/b," * 300}),
        ("/", {"Content-Type": "a/b" + ";a=b" * 300}),
        ("/", {"HX-Current-URL": f"http://testserver/{TOO_LONG}"}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_long_address_or_header_is_refused(client_of, ada, address, headers):
    response = client_of(ada).get(address, headers=headers)
    assert (response.status_code, "too long" in text(response, "main")) == (400, True)


def test_a_moderators_search_has_a_limit(client_of, val):
    client = client_of(val)
    assert client.get("/admin/games/room/", {"q": "a " * 50}).status_code == 200
    response = client.get("/admin/games/room/", {"q": "a " * 5000})
    assert (response.status_code, "at most 100 characters" in text(response)) == (400, True)


@pytest.mark.parametrize("charset", ["punycode", "IDNA"])
def test_a_charset_that_is_slow_to_decode_is_refused(charset):
    content_type = f"{JSON}; charset={charset}"
    reply = Client().generic("POST", "/api/v1/guests/", "{}-", CONTENT_TYPE=content_type)
    assert "can’t be read" in reply.json()["detail"]


def test_the_headers_inside_a_body_have_a_limit(client):
    part = f"--x\r\nContent-Disposition: form-data; name=a{';a=b' * 200}\r\n\r\n\r\n"
    content_type = "multipart/form-data; boundary=x"
    reply = client.generic("POST", "/api/v1/guests/", part * 20 + "--x--", content_type)
    assert refusal(reply) == (413, "too_large")


def test_a_name_that_grows_when_it_is_folded_is_still_numbered():
    name, taken = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * 25, set()
    for _ in range(12):
        taken.add(names.fold(last := names.numbered(name, taken)))
    assert (last, len(taken)) == (f"{name[:22]} 12", 12)
