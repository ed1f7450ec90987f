"""Who may do what: every route and socket action, tried by every kind of person.

The scene is a public room with a practice game under way. Its host also organises a club, a class
and a tournament. Each try is rolled back.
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
from games.consumers.screen import ScreenConsumer
from games.consumers.stream import StreamConsumer
from games.consumers.urls import urlpatterns as socket_routes
from tests.support import clubs, playing
from tests.support.playing import ONE_TWO_THREE, guest, member

NOBODY = set()
SUPERUSER = {"superuser"}
STAFF = {"moderator", *SUPERUSER}
HOST = {"host"}
PLAYERS = {"player", "muted", *HOST}
SEATED = {"spectator", *PLAYERS}
ACCOUNTS = SEATED | STAFF
OUT_OF_CLASS = {"guest", *ACCOUNTS}
SIGNED_IN = {"pupil", *OUT_OF_CLASS}
UNBANNED = {"visitor", *SIGNED_IN}
NO_PUPIL = UNBANNED - {"pupil"}
EVERYONE = {"banned", *UNBANNED}
MEMBERS = {"player", *HOST}
IN_CLASS = {"pupil", *HOST}

ROOM, PERSON = ["{code}"], "?room={code}&person={target}"
CLUB, CLASS, TOURNAMENT = ["{club}"], ["{class}"], ["{tournament}"]
MEMBER, PUPIL = ["{club}", "{target}"], ["{class}", "{pupil}"]
PLAN = {"name": "Cup", "starts_at": "2031-01-17T20:00", "time_zone": "UTC", "mode": "normal"}
PLAN |= {"rounds": 1, "time_limit": 60, "break_length": 30, "visibility": "private"}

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
    "play-challenge": ("post", ["{challenge}"], "", {}, NO_PUPIL),
    "play-with": ("post", ["target"], "", {}, UNBANNED),
    "computer-meanwhile": ("post", ["{waiting}"], "", {}, HOST),
    "learn-strategy-boards": ("get", [], "", {}, {"player", "host"}),
    "quick-play": ("post", [], "", {}, NO_PUPIL),
    "create-room": ("post", [], "", {}, UNBANNED),
    "join-by-code": ("post", [], "", {"code": "{code}"}, NO_PUPIL),
    "room": ("get", ROOM, "", {}, NO_PUPIL),
    "join-room": ("post", ROOM, "", {}, NO_PUPIL),
    "leave-room": ("post", ROOM, "", {}, NO_PUPIL),
    "close-room": ("post", ROOM, "", {}, HOST),
    "end-game": ("post", ROOM, "", {}, HOST),
    "rename-room": ("post", ROOM, "", {"name": "Ours"}, HOST),
    "helping-hands": ("get", ROOM, "", {}, HOST),
    "screen": ("get", ROOM, "", {}, NO_PUPIL),
    "room of a club": ("get", ["{club_room}"], "", {}, MEMBERS),
    "screen of a class": ("post", ["{class_room}"], "", {}, IN_CLASS),
    "clubs": ("get", [], "", {}, UNBANNED),
    "clubs create": ("post", [], "", {"name": "Ours"}, ACCOUNTS - {"muted"}),
    "club-invitation": ("post", ["{invite}"], "", {}, NO_PUPIL),
    "club": ("get", CLUB, "", {}, MEMBERS),
    "club-games": ("get", CLASS, "", {}, IN_CLASS),
    "club-games-csv": ("get", CLUB, "", {}, MEMBERS),
    "club-standings-csv": ("get", CLUB, "", {}, MEMBERS),
    "club-members": ("get", CLASS, "", {}, IN_CLASS),
    "club-settings": ("post", CLUB, "", {"name": "New"}, HOST),
    "class-language": ("post", CLASS, "", {"language": "de"}, HOST),
    "language": ("post", [], "", {"language": "de"}, EVERYONE),
    "delete-club": ("post", CLUB, "", {}, HOST),
    "replace-club-link": ("post", CLUB, "", {}, HOST),
    "leave-club": ("post", CLUB, "", {}, {"player"}),
    "add-organiser": ("post", CLASS, "", {"name": "target"}, HOST),
    "demote-organiser": ("post", MEMBER, "", {}, HOST),
    "remove-member": ("post", MEMBER, "", {}, HOST),
    "remove-member pupil": ("post", PUPIL, "", {}, HOST),
    "club-member": ("post", PUPIL, "", {"name": "New"}, HOST),
    "replace-codes": ("post", CLASS, "", {}, HOST),
    "replace-code": ("post", PUPIL, "", {}, HOST),
    "save-hand": ("post", PUPIL, "", {"hand": "hints"}, HOST),
    "class-progress": ("get", CLASS, "", {}, HOST),
    "class-progress-csv": ("get", CLASS, "", {}, HOST),
    "add-pupils": ("post", CLASS, "", {"names": "Ada"}, HOST),
    "confirm-pupils": ("post", CLASS, "", {"names": "Ada"}, HOST),
    "pupil": ("get", ["{pupil}"], "", {}, IN_CLASS),
    "pupil-log-in": ("post", [], "", {"code": "{pupil_code}"}, UNBANNED),
    "tournaments": ("get", [], "", {}, UNBANNED),
    "create-tournament": ("post", [], "", PLAN, ACCOUNTS - {"muted"}),
    "create-tournament for a club": ("post", [], "?club={club}", PLAN, HOST),
    "tournament": ("get", TOURNAMENT, "", {}, UNBANNED),
    "tournament-calendar": ("get", TOURNAMENT, "", {}, UNBANNED),
    "tournament-csv": ("get", TOURNAMENT, "", {}, UNBANNED),
    "join-tournament": ("post", TOURNAMENT, "", {}, NO_PUPIL),
    "change-tournament": ("post", TOURNAMENT, "", PLAN, HOST),
    "cancel-tournament": ("post", TOURNAMENT, "", {}, HOST),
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
    "safety-menu": ("get", [], PERSON, {}, OUT_OF_CLASS),
    "report": ("post", [], "?room={code}&message={message}", {"reason": "x"}, SEATED),
    "block": ("post", [], PERSON, {}, OUT_OF_CLASS),
    "unblock": ("post", [], PERSON, {}, OUT_OF_CLASS),
    "kick": ("post", [], PERSON, {}, HOST),
    "hand-over": ("post", [], PERSON, {}, HOST),
    "keep-name": ("post", [], "", {}, SIGNED_IN),
    "signup": ("post", [], "", {}, UNBANNED),
    "login": ("post", [], "", {}, EVERYONE),
    "logout": ("post", [], "", {}, EVERYONE),
    "password_change": ("post", [], "", {}, SIGNED_IN),
    "password_reset": ("post", [], "", {}, EVERYONE),
    "password_reset_confirm": ("get", ["{uid}", "{token}"], "", {}, EVERYONE),
    "provider-log-in": ("post", ["oidc"], "", {}, EVERYONE),
    # These three take the provider's word, which nobody here has.
    "provider-callback": ("get", ["oidc"], "", {}, NOBODY),
    "provider-confirm": ("post", ["oidc"], "", {}, NOBODY),
    "provider-sign-up": ("post", ["oidc"], "", {"username": "New"}, NOBODY),
    "link-provider": ("post", ["oidc"], "", {}, ACCOUNTS),
    "unlink-provider": ("post", ["oidc"], "", {}, ACCOUNTS),
    "settings": ("get", [], "", {}, SIGNED_IN),
    "rename": ("post", [], "", {"name": "New"}, OUT_OF_CLASS - {"muted"}),
    "edit-profile": ("post", [], "", {}, SIGNED_IN),
    "change-email": ("post", [], "", {}, SIGNED_IN),
    "create-token": ("post", [], "", {}, SIGNED_IN),
    "revoke-token": ("post", ["1"], "", {}, SIGNED_IN),
    "download-data": ("get", [], "", {}, SIGNED_IN | {"banned"}),
    "delete-account": ("post", [], "", {}, SIGNED_IN),
    "api:guests": ("post", [], "", {}, UNBANNED),
    "api:me": ("get", [], "", {}, SIGNED_IN),
    "api:me rename": ("patch", [], "", {"name": "New"}, OUT_OF_CLASS - {"muted"}),
    "api:room-list": ("get", [], "", {}, UNBANNED),
    "api:room-list create": ("post", [], "", {}, SIGNED_IN),
    "api:room-detail": ("get", ROOM, "", {}, NO_PUPIL),
    "api:room-detail configure": ("patch", ROOM, "", {"is_locked": True}, HOST),
    "api:room-detail close": ("delete", ROOM, "", {}, HOST),
    "api:room-join": ("post", ROOM, "", {}, OUT_OF_CLASS),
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
    "api:club-list": ("post", [], "", {"name": "Ours"}, ACCOUNTS - {"muted"}),
    "api:club-detail": ("get", CLUB, "", {}, MEMBERS),
    "api:club-join": ("post", [], "", {"code": "{invite}"}, OUT_OF_CLASS),
    "api:club-pupils": ("post", CLASS, "", {"names": ["Ada"]}, HOST),
    "api:pupil-sessions": ("post", [], "", {"code": "{pupil_code}"}, UNBANNED),
    "api:tournament-list": ("get", [], "", {}, UNBANNED),
    "api:tournament-list create": ("post", [], "", PLAN, ACCOUNTS - {"muted"}),
    "api:tournament-detail": ("get", TOURNAMENT, "", {}, UNBANNED),
    "api:tournament-detail change": ("patch", TOURNAMENT, "", {"rounds": 1}, HOST),
    "api:tournament-detail cancel": ("delete", TOURNAMENT, "", {}, HOST),
    "api:tournament-join": ("post", TOURNAMENT, "", {}, OUT_OF_CLASS),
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
ACTION_FIELDS = {"reason": "x", "length": "1", "text": "x", "word": "x", "name": "x"}
for name, action in MODERATION_ACTIONS.items():
    route, arguments = (
        ("action", [f"{{{action.target.__name__}}}"]) if action.target else ("site-action", [])
    )
    if name in ("settle-reset-title", "settle-close-it"):
        arguments = ["{club_report}"]
    who = SUPERUSER if name in ("appoint", "dismiss") else STAFF
    ROUTES[f"admin:{route} {name}"] = ("post", [name, *arguments], "", ACTION_FIELDS, who)

CONSUMERS = {
    "rooms": RoomConsumer,
    "stream": StreamConsumer,
    "screen": ScreenConsumer,
    "lobby": LobbyConsumer,
}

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
    "screen ping": ("code", {}, NO_PUPIL),
    "screen start": ("waiting", {}, HOST),
    "screen watch": ("code", {}, OUT_OF_CLASS),
    "screen claim": ("code", {"cards": ONE_TWO_THREE}, NOBODY),
    "lobby ping": (None, {}, NO_PUPIL),
    "lobby chat": (None, {"text": "hello"}, ACCOUNTS - {"muted"}),
    "lobby start": (None, {}, NOBODY),
}
SOCKET_ACTIONS |= {name.replace("rooms", "stream"): row for name, row in SOCKET_ACTIONS.items()}


@pytest.fixture
def scene(wait, db, provider):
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
    club = clubs.make_club(host, people["player"], target)
    school, people["pupil"] = clubs.make_class(host, "pupil")
    tournament = clubs.schedule(host)
    values = {
        "club": club.slug,
        "Club": club.pk,
        "club_room": club.room.code,
        "club_report": actions.report(by=target, subject=club, reason="x").pk,
        "invite": club.invite_code,
        "class": school.slug,
        "class_room": school.room.code,
        "pupil": people["pupil"].pk,
        "pupil_code": people["pupil"].code,
        "tournament": tournament.slug,
        "Tournament": tournament.pk,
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


def address_of(route, values):
    _, arguments, query, *_ = ROUTES[route]
    path = reverse(route.split()[0], args=[argument.format(**values) for argument in arguments])
    return path + query.format(**values)


def request_route(client, route, values, method=None):
    own_method, *_, body, _ = ROUTES[route]
    method = method or own_method
    body = {k: v.format(**values) if isinstance(v, str) else v for k, v in body.items()}
    options = (
        {"content_type": "application/json"} if route.startswith("api:") and method != "get" else {}
    )
    data = body if body and method == own_method else None
    return getattr(client, method)(address_of(route, values), data, **options)


def may_request(scene, user, route):
    client = Client()
    if user:
        client.cookies["sessionid"] = scene.sessions[user]
    response = request_route(client, route, scene.values)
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
