"""Makes every call as the API browser would, and holds the replies against the schema."""

from itertools import cycle, product

import jsonschema
import pytest
from django.conf import settings
from django.test import Client

from accounts.models import User
from games.core.actions.rooms import configure_room
from games.core.actions.seats import join_room
from games.friends.invitations.actions import invite
from games.friends.queue.actions import enter_queue
from games.models import Club
from games.models.codes import hash_pupil_code
from tests.friends.befriending import befriend
from tests.homework.setting import assign
from tests.support.api import lines_of
from tests.support.clubs import make_class, make_club
from tests.support.permissions import rolled_back
from tests.support.playing import ONE_TWO_THREE, member, open_room, race, start
from tests.support.scene import session_of
from tests.tournaments.scheduling import schedule
from tests.upgrade.schemas import resolved

# What Swagger UI fills in for a field that has no default.
PLACEHOLDERS = {"string": "string", "integer": 0, "boolean": True, "array": ["string"]}


def example_of(operation):
    if "requestBody" not in operation:
        return {}
    body = operation["requestBody"]["content"]["application/json"]
    if "examples" in body:
        [example] = body["examples"].values()
        return example["value"]
    fields = body["schema"]["properties"].items()
    return {name: field.get("default", PLACEHOLDERS[field["type"]]) for name, field in fields}


def json_schema(node):
    """OpenAPI 3.0 has a word of its own for what may be null."""
    if isinstance(node, list):
        return list(map(json_schema, node))
    if not isinstance(node, dict):
        return node
    node = {key: json_schema(value) for key, value in node.items()}
    return {"anyOf": [node, {"type": "null"}]} if node.get("nullable") else node


@pytest.fixture
def places(wait, ada, mia):
    """Values for the addresses' parameters. Between them they give every call a way to succeed."""
    game = race(wait, open_room(mia, ada, visibility="public"), mia)
    practice = open_room(mia, ada)
    configure_room(code=practice.code, by=mia, is_practice=True)
    start(practice, ONE_TWO_THREE)
    sprint = start(open_room(ada, format="race"))
    join_room(code=sprint.code, by=mia, watch=True)
    rooms = [
        open_room(mia, ada, teams=2),
        practice,
        sprint,
        start(open_room(mia, ada, mode="memory")),
    ]
    rooms += [game.room, start(open_room(mia))]
    # The examples' codes are made to work.
    school, _ = make_class(mia, "Jack")
    school.memberships.filter(is_organiser=False).update(code_hash=hash_pupil_code("BCDFGHJKM"))
    enter_queue(by=mia, mode="normal")
    club = make_club(mia)
    Club.objects.filter(pk=club.pk).update(invite_code="BCDFGHJKM")
    invitation = invite(code=open_room(ada).code, by=ada, name="Mia")
    ids = cycle([game.slug, school.slug, club.slug, schedule(mia).slug, invitation.pk])
    befriend(mia, member("Noor"))
    names = cycle(["Mia", "Noor"])
    places = [{"code": room.code, "id": next(ids), "name": next(names)} for room in rooms]
    places.append(places[0] | {"id": assign(school, mia, "games").pk})
    return [place | {"club": school.slug} for place in places]


def replies_to(method, addresses, body, sessions):
    for address, session in product(addresses, sessions):
        with rolled_back():
            client = Client()
            if session:
                client.cookies[settings.SESSION_COOKIE_NAME] = session
            yield getattr(client, method)(address, body or None, content_type="application/json")


def test_every_example_works_and_every_reply_is_as_declared(client, places, ada, mia):
    document = client.get("/api/v1/schema/?format=json").json()
    sessions = (None, session_of(ada), session_of(mia), session_of(User.objects.get(is_pupil=True)))
    declared, seen = {}, {}
    for path, operations in resolved(document["paths"], document).items():
        addresses = {path.format(**place) for place in places}
        for method, operation in operations.items():
            responses, statuses = operation["responses"], set()
            for reply in replies_to(method, addresses, example_of(operation), sessions):
                status = str(reply.status_code) if reply.status_code < 400 else "default"
                statuses.add(status)
                if content := responses.get(status, {}).get("content"):
                    schema = json_schema(content[reply["Content-Type"]]["schema"])
                    for body in lines_of(reply) if reply.streaming else [reply.json()]:
                        jsonschema.Draft7Validator(schema).validate(body)
            seen[method, path] = statuses - {"default"}
            declared[method, path] = responses.keys() - {"default"}
    assert seen == declared
