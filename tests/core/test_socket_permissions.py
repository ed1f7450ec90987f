"""Every socket action, tried by every kind of person."""

import json
from unittest import mock

from asgiref.sync import async_to_sync, sync_to_async
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused
from games.clubs.consumers import WatchConsumer
from games.core.consumers import database
from games.core.consumers.commands import parse
from games.core.consumers.lobby import LobbyConsumer
from games.core.consumers.rooms import RoomConsumer, ScreenConsumer, StreamConsumer
from games.friends.notices.consumers import TrayConsumer
from games.site.routing import urlpatterns as socket_routes
from tests.support.permissions import (
    ACCOUNTS,
    HOST,
    NO_PUPIL,
    NOBODY,
    OUT_OF_CLASS,
    PLAYERS,
    SEATED,
    expected,
    who_may,
)
from tests.support.playing import ONE_TWO_THREE

CONSUMERS = {
    "rooms": RoomConsumer,
    "stream": StreamConsumer,
    "screen": ScreenConsumer,
    "watch": WatchConsumer,
    "lobby": LobbyConsumer,
    "notices": TrayConsumer,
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
    "rooms deal_teams": ("waiting", {}, HOST),
    "rooms seat": ("code", {"name": "target", "role": "spectator"}, HOST),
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
    "watch ping": ("watch_key", {}, NO_PUPIL),
    "watch start": ("watch_key", {}, NOBODY),
    "watch watch": ("watch_key", {}, NOBODY),
    "lobby ping": (None, {}, NO_PUPIL),
    "lobby chat": (None, {"text": "hello"}, ACCOUNTS - {"muted"}),
    "lobby start": (None, {}, NOBODY),
    "notices ping": (None, {}, OUT_OF_CLASS),
    "notices chat": (None, {"text": "hello"}, NOBODY),
}
SOCKET_ACTIONS |= {name.replace("rooms", "stream"): row for name, row in SOCKET_ACTIONS.items()}


async def on_this_thread(function, *args, **kwargs):
    """The scene is in the test's transaction, which the sockets' own threads can't see."""
    return await sync_to_async(function)(*args, **kwargs)


def may_send(scene, user, name, row):
    room, fields, _ = row
    code, action = scene.values.get(room), name.split()[1]
    consumer = CONSUMERS[name.split()[0]]()
    consumer.scope = {"url_route": {"kwargs": {"code": code, "key": code}}, "headers": []}
    consumer.user = user and User.objects.get(pk=user.pk)
    try:
        with mock.patch.multiple(database, read=on_this_thread, write=on_this_thread):
            async_to_sync(consumer.admit)()
        if action != "ping":
            command, caller = consumer.command_for(action, timezone.now())
            command.run(caller, parse(json.dumps({"action": action, **fields})))
    except Refused:
        return False
    return True


def test_exactly_the_right_people_may_send_each_action(scene):
    assert who_may(scene, SOCKET_ACTIONS, may_send) == expected(SOCKET_ACTIONS)


def test_every_socket_action_is_in_the_table():
    assert {route.name for route in socket_routes} == {*CONSUMERS, None}
    for socket, consumer in CONSUMERS.items():
        assert {f"{socket} {action}" for action in consumer.commands} <= SOCKET_ACTIONS.keys()
