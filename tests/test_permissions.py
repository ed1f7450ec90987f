"""Who may do what: every route and socket action, tried by every kind of person.

The scene is a public room with a practice game under way. Each try is rolled back.
"""

import json
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from fnmatch import fnmatch
from types import SimpleNamespace
from unittest import mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.models import FilteredWord, User
from accounts.preferences import Preferences
from accounts.refusals import Refused
from games import actions
from games.actions import moderation
from games.admin import site
from games.admin.moderation import MODERATION_ACTIONS
from games.consumers import database
from games.consumers.commands import parse
from games.consumers.lobby import LobbyConsumer
from games.consumers.rooms import RoomConsumer
from games.consumers.stream import StreamConsumer
from games.consumers.urls import urlpatterns as socket_routes
from tests.support import playing
from tests.support.playing import ONE_TWO_THREE, guest, member

NOBODY = set()
SUPERUSER = {"superuser"}
STAFF = {"moderator", *SUPERUSER}
HOST = {"host"}
PLAYERS = {"player", "muted", *HOST}
SEATED = {"spectator", *PLAYERS}
ACCOUNTS = SEATED | STAFF
SIGNED_IN = {"guest", *ACCOUNTS}
UNBANNED = {"visitor", *SIGNED_IN}
EVERYONE = {"banned", *UNBANNED}

ROOM, PERSON = ["{code}"], "?room={code}&person={target}"

# Route: (method, its arguments, its query, its body, who may).
ROUTES = {
    "conduct": ("get", [], "", {}, EVERYONE),
    "privacy": ("get", [], "", {}, EVERYONE),
    "home": ("get", [], "", {}, UNBANNED),
    "play-solo": ("post", [], "", {}, UNBANNED),
    "play-the-computer": ("post", [], "", {}, UNBANNED),
    "daily": ("get", [], "", {}, UNBANNED),
    "play-daily": ("post", [], "", {}, UNBANNED),
    "game-position": ("get", ["{slug}"], "", {}, UNBANNED),
    "try-deck": ("post", ["{slug}"], "", {}, UNBANNED),
    "make-challenge": ("post", ["{solo_game}"], "", {}, HOST),
    "challenge": ("get", ["{challenge}"], "", {}, UNBANNED),
    "play-challenge": ("post", ["{challenge}"], "", {}, UNBANNED),
    "play-with": ("post", ["target"], "", {}, UNBANNED),
    "computer-meanwhile": ("post", ["{waiting}"], "", {}, HOST),
    "learn-strategy-boards": ("get", [], "", {}, {"player", "host"}),
    "quick-play": ("post", [], "", {}, UNBANNED),
    "create-room": ("post", [], "", {}, UNBANNED),
    "join-by-code": ("post", [], "", {"code": "{code}"}, UNBANNED),
    "room": ("get", ROOM, "", {}, UNBANNED),
    "join-room": ("post", ROOM, "", {}, UNBANNED),
    "leave-room": ("post", ROOM, "", {}, UNBANNED),
    "close-room": ("post", ROOM, "", {}, HOST),
    "end-game": ("post", ROOM, "", {}, HOST),
    "rename-room": ("post", ROOM, "", {"name": "Ours"}, HOST),
    "helping-hands": ("get", ROOM, "", {}, HOST),
    "game": ("get", ["{slug}"], "", {}, UNBANNED),
    "player": ("get", ["target"], "", {}, UNBANNED),
    "history-csv": ("get", ["target"], "", {}, UNBANNED),
    "leaderboards": ("get", [], "", {}, UNBANNED),
    "manifest": ("get", [], "", {}, UNBANNED),
    "learn": ("get", [], "", {}, UNBANNED),
    "learn-tutorial": ("get", [], "", {}, UNBANNED),
    "learn-verdict": ("get", [], "", {}, UNBANNED),
    "learn-strategy": ("get", [], "", {}, UNBANNED),
    "learn-variants": ("get", [], "", {}, UNBANNED),
    "drill-set-or-not": ("get", [], "", {}, UNBANNED),
    "drill-third-card": ("get", [], "", {}, UNBANNED),
    "preferences": ("post", [], "", asdict(Preferences()), UNBANNED),
    "safety-menu": ("get", [], PERSON, {}, SIGNED_IN),
    "report": ("post", [], "?room={code}&message={message}", {"reason": "x"}, SEATED),
    "block": ("post", [], PERSON, {}, SIGNED_IN),
    "unblock": ("post", [], PERSON, {}, SIGNED_IN),
    "kick": ("post", [], PERSON, {}, HOST),
    "hand-over": ("post", [], PERSON, {}, HOST),
    "keep-name": ("post", [], "", {}, SIGNED_IN),
    "signup": ("post", [], "", {}, UNBANNED),
    "login": ("post", [], "", {}, EVERYONE),
    "logout": ("post", [], "", {}, EVERYONE),
    "password_change": ("post", [], "", {}, SIGNED_IN),
    "password_reset": ("post", [], "", {}, EVERYONE),
    "password_reset_confirm": ("get", ["{uid}", "{token}"], "", {}, EVERYONE),
    "settings": ("get", [], "", {}, SIGNED_IN),
    "rename": ("post", [], "", {"name": "New"}, SIGNED_IN - {"muted"}),
    "edit-profile": ("post", [], "", {}, SIGNED_IN),
    "change-email": ("post", [], "", {}, SIGNED_IN),
    "create-token": ("post", [], "", {}, SIGNED_IN),
    "revoke-token": ("post", ["1"], "", {}, SIGNED_IN),
    "download-data": ("get", [], "", {}, SIGNED_IN | {"banned"}),
    "delete-account": ("post", [], "", {}, SIGNED_IN),
    "api:guests": ("post", [], "", {}, UNBANNED),
    "api:me": ("get", [], "", {}, SIGNED_IN),
    "api:me rename": ("patch", [], "", {"name": "New"}, SIGNED_IN - {"muted"}),
    "api:room-list": ("get", [], "", {}, UNBANNED),
    "api:room-list create": ("post", [], "", {}, SIGNED_IN),
    "api:room-detail": ("get", ROOM, "", {}, UNBANNED),
    "api:room-detail configure": ("patch", ROOM, "", {"is_locked": True}, HOST),
    "api:room-detail close": ("delete", ROOM, "", {}, HOST),
    "api:room-join": ("post", ROOM, "", {}, SIGNED_IN),
    "api:room-leave": ("post", ROOM, "", {}, SEATED),
    "api:room-start": ("post", ["{waiting}"], "", {}, HOST),
    "api:room-restart": ("post", ["{solo}"], "", {}, HOST),
    "api:room-rematch": ("post", ["{over}"], "", {}, {"player"}),
    "api:room-end": ("post", ROOM, "", {}, HOST),
    "api:room-claims": ("post", ROOM, "", {"cards": ONE_TWO_THREE}, PLAYERS),
    "api:room-hints": ("post", ROOM, "", {}, PLAYERS),
    "api:room-pause": ("post", ROOM, "", {}, HOST),
    "api:room-turns": ("post", ["{memory}"], "", {"place": 0}, PLAYERS),
    "api:room-bots": ("post", ["{waiting}"], "", {"level": 1}, HOST),
    "api:room-kick": ("post", ROOM, "", {"name": "target"}, HOST),
    "api:room-owner": ("post", ROOM, "", {"name": "target"}, HOST),
    "api:room-hands": ("post", ["{waiting}"], "", {"name": "target", "hand": "rest"}, HOST),
    "api:room-watch": ("post", ["{race}"], "", {"name": "target"}, {"spectator"}),
    "api:game": ("get", ["{slug}"], "", {}, UNBANNED),
    "api:player": ("get", ["target"], "", {}, UNBANNED),
    "api:history": ("get", ["target"], "", {}, UNBANNED),
    "api:leaderboards": ("get", [], "", {}, UNBANNED),
    "api:modes": ("get", [], "", {}, UNBANNED),
    "api:schema": ("get", [], "", {}, UNBANNED),
    "api:docs": ("get", [], "", {}, EVERYONE),
    "api:no-such-call": ("get", [], "", {}, NOBODY),
    "admin:index": ("get", [], "", {}, STAFF),
    "admin:login": ("get", [], "", {}, STAFF),
    "admin:logout": ("post", [], "", {}, STAFF),
    "admin:app_list": ("get", ["games"], "", {}, STAFF),
    "admin:jsi18n": ("get", [], "", {}, STAFF),
    "admin:password_change": ("get", [], "", {}, STAFF),
    "admin:password_change_done": ("get", [], "", {}, STAFF),
    "admin:autocomplete": ("get", [], "", {}, NOBODY),
    "admin:view_on_site": ("get", ["0", "0"], "", {}, NOBODY),
}
for model in filter(site.is_registered, apps.get_models()):
    name, pk = f"admin:{model._meta.label_lower.replace('.', '_')}", f"{{{model.__name__}}}"
    ROUTES |= {
        f"{name}_changelist": ("get", [], "", {}, STAFF),
        f"{name}_change": ("get", [pk], "", {}, STAFF),
        f"{name}_change edit": ("post", [pk], "", {}, NOBODY),
        f"{name}_history": ("get", [pk], "", {}, STAFF),
        f"{name}_add": ("post", [], "", {}, NOBODY),
        f"{name}_delete": ("post", [pk], "", {"post": "yes"}, NOBODY),
    }
ACTION_FIELDS = {"reason": "x", "length": "1", "text": "x", "word": "x"}
for name, action in MODERATION_ACTIONS.items():
    route, arguments = (
        ("action", [f"{{{action.target.__name__}}}"]) if action.target else ("site-action", [])
    )
    who = SUPERUSER if name in ("appoint", "dismiss") else STAFF
    ROUTES[f"admin:{route} {name}"] = ("post", [name, *arguments], "", ACTION_FIELDS, who)

CONSUMERS = {"rooms": RoomConsumer, "stream": StreamConsumer, "lobby": LobbyConsumer}

# Socket and action: (the room, its fields, who may).
SOCKET_ACTIONS = {
    "rooms ping": ("code", {}, SEATED),
    "rooms claim": ("code", {"cards": ONE_TWO_THREE}, PLAYERS),
    "rooms chat": ("code", {"text": "hello"}, SEATED - {"muted"}),
    "rooms play": ("code", {}, SEATED),
    "rooms watch": ("code", {}, SEATED),
    "rooms start": ("waiting", {}, HOST),
    "rooms restart": ("solo", {}, HOST),
    "rooms rematch": ("over", {}, {"player"}),
    "rooms end": ("code", {}, HOST),
    "rooms configure": ("code", {"has_chat": False}, HOST),
    "rooms kick": ("code", {"name": "target"}, HOST),
    "rooms hand_over": ("code", {"name": "target"}, HOST),
    "rooms hint": ("code", {}, PLAYERS),
    "rooms pause": ("code", {}, HOST),
    "rooms resume": ("code", {}, HOST),
    "rooms turn": ("memory", {"place": 0}, PLAYERS),
    "rooms bot": ("waiting", {"level": 1}, HOST),
    "rooms helping_hand": ("waiting", {"name": "target", "hand": "rest"}, HOST),
    "rooms watch_board": ("race", {"name": "target"}, {"spectator"}),
    "lobby ping": (None, {}, UNBANNED),
    "lobby chat": (None, {"text": "hello"}, ACCOUNTS - {"muted"}),
    "lobby start": (None, {}, NOBODY),
}
SOCKET_ACTIONS |= {name.replace("rooms", "stream"): row for name, row in SOCKET_ACTIONS.items()}


@pytest.fixture
def scene(wait, db):
    people = {name: member(name) for name in (*SEATED, "banned", "target")}
    people |= {
        "visitor": None,
        "guest": guest("guest"),
        "moderator": playing.moderator("moderator"),
    }
    people["superuser"] = root = member("superuser", is_staff=True, is_superuser=True)
    host, target = people["host"], people.pop("target")
    seated = [target, *(people[name] for name in ("player", "muted", "banned"))]
    finished = playing.race(wait, playing.open_room(target, people["player"]), people["player"])
    solo_game = playing.race(wait, solo := playing.open_room(host), host)
    playing.start(solo)
    actions.join_room(code=solo.code, by=people["spectator"], watch=True)
    memory = playing.start(playing.open_room(host, *seated, mode="memory"))
    waiting = playing.open_room(host, *seated, people["spectator"])
    race = playing.start(playing.open_room(host, *seated, format="race", is_casual=True))
    actions.join_room(code=race.code, by=people["spectator"], watch=True)
    room = playing.open_room(host, *seated, visibility="public")
    actions.configure_room(code=room.code, by=host, is_practice=True)
    playing.start(room, ONE_TWO_THREE)
    actions.join_room(code=room.code, by=people["spectator"], watch=True)
    moderation.mute(people["muted"], by=root, reason="x", length=timedelta(days=1))
    moderation.ban(people["banned"], by=root, reason="x", length=None)
    message = playing.say(room, target, "hello")
    values = {
        "code": room.code,
        "waiting": waiting.code,
        "memory": memory.code,
        "race": race.code,
        "slug": finished.slug,
        "over": finished.room.code,
        "solo": solo.code,
        "solo_game": solo_game.slug,
        "challenge": playing.result_of(solo_game, host).challenge.slug,
        "uid": urlsafe_base64_encode(str(target.pk).encode()),
        "token": default_token_generator.make_token(target),
        **dict.fromkeys(["target", "User"], target.pk),
        **dict.fromkeys(["message", "Message"], message.pk),
        "Room": room.pk,
        "Seat": room.seats.get(user=target).pk,
        "Result": playing.result_of(finished, target).pk,
        "Report": actions.report(by=host, subject=message, reason="x").pk,
        "FilteredWord": FilteredWord.objects.create(word="turnip").pk,
        "RetiredName": target.retired_names.create(name="Turnip").pk,
        "AuditEntry": people["muted"].audit_entries.get().pk,
    }
    sessions = {user: session_of(user) for user in people.values() if user}
    return SimpleNamespace(people=people, values=values, sessions=sessions)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


@contextmanager
def rolled_back():
    """In an atomic block, the check of the locks' order would take all the actions for one."""
    savepoint = transaction.savepoint()
    try:
        yield
    finally:
        transaction.savepoint_rollback(savepoint)


def may_request(scene, user, route):
    method, arguments, query, body, _ = ROUTES[route]
    client = Client()
    if user:
        client.cookies["sessionid"] = scene.sessions[user]
    path = reverse(
        route.split()[0], args=[argument.format(**scene.values) for argument in arguments]
    )
    body = {k: v.format(**scene.values) if isinstance(v, str) else v for k, v in body.items()}
    options = (
        {"content_type": "application/json"} if route.startswith("api:") and method != "get" else {}
    )
    response = getattr(client, method)(path + query.format(**scene.values), body or None, **options)
    assert response.status_code < 500
    was_sent_to_log_in = fnmatch(response.get("Location", ""), "*/login/*")
    is_admin_bounce = route == "admin:logout" and response.get("Location") == "/admin/"
    return response.status_code < 400 and not was_sent_to_log_in and not is_admin_bounce


async def on_this_thread(threads, function):
    """The scene is in the test's transaction, which the sockets' own threads can't see."""
    return await sync_to_async(function)()


def may_send(scene, user, name):
    room, fields, _ = SOCKET_ACTIONS[name]
    code, action = scene.values.get(room), name.split()[1]
    consumer = CONSUMERS[name.split()[0]]()
    consumer.scope = {"url_route": {"kwargs": {"code": code}}, "headers": []}
    consumer.user = user and User.objects.get(pk=user.pk)
    try:
        with mock.patch.object(database, "_run", on_this_thread):
            async_to_sync(consumer.admit)()
        if action != "ping":
            command, caller = consumer.command_for(action, timezone.now())
            command.run(caller, parse(json.dumps({"action": action, **fields})))
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("table", "may"), [(ROUTES, may_request), (SOCKET_ACTIONS, may_send)], ids=["routes", "sockets"]
)
def test_exactly_the_right_people_may(scene, table, may):
    assert scene.people.keys() == EVERYONE
    allowed = {name: set() for name in table}
    for name in table:
        for role, user in scene.people.items():
            with rolled_back():
                if may(scene, user, name):
                    allowed[name].add(role)
    assert allowed == {name: row[-1] for name, row in table.items()}


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else prefix
            yield from route_names(pattern.url_patterns, inner)
        # The admin's unnamed routes only redirect to its named ones.
        elif pattern.name or prefix != "admin:":
            yield f"{prefix}{pattern.name}"


def test_every_route_and_socket_action_is_in_the_table():
    assert set(route_names(get_resolver().url_patterns)) == {name.split()[0] for name in ROUTES}
    assert {route.name for route in socket_routes} == {*CONSUMERS, None}
    for socket, consumer in CONSUMERS.items():
        assert {f"{socket} {action}" for action in consumer.commands} <= SOCKET_ACTIONS.keys()
