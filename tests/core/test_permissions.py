from tests.support.permissions import (
    HOST,
    NO_PUPIL,
    NOBODY,
    OUT_OF_CLASS,
    PLAYERS,
    SEATED,
    SIGNED_IN,
    UNBANNED,
    expected,
    may_request,
    who_may,
)
from tests.support.playing import ONE_TWO_THREE

ROOM = ["{code}"]

ROUTES = {
    "play-solo": ("post", [], "", {}, UNBANNED),
    "play-the-computer": ("post", [], "", {}, UNBANNED),
    "computer-meanwhile": ("post", ["{waiting}"], "", {}, HOST),
    "create-room": ("post", [], "", {}, UNBANNED),
    "room": ("get", ROOM, "", {}, NO_PUPIL),
    "join-room": ("post", ROOM, "", {}, NO_PUPIL),
    "leave-room": ("post", ROOM, "", {}, NO_PUPIL),
    "close-room": ("post", ROOM, "", {}, HOST),
    "end-game": ("post", ROOM, "", {}, HOST),
    "restart-game": ("post", ["{solo}"], "", {}, HOST),
    "rename-room": ("post", ROOM, "", {"name": "Ours"}, HOST),
    "helping-hands": ("get", ROOM, "", {}, HOST),
    "room-seats": ("get", ROOM, "", {}, HOST),
    "screen": ("get", ROOM, "", {}, NO_PUPIL),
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
    "api:room-seats": ("post", ROOM, "", {"name": "target", "role": "spectator"}, HOST),
    "api:room-owner": ("post", ROOM, "", {"name": "target"}, HOST),
    "api:room-hands": ("post", ["{waiting}"], "", {"name": "target", "hand": "rest"}, HOST),
    "api:room-watch": ("post", ["{race}"], "", {"name": "target"}, {"spectator"}),
    "api:modes": ("get", [], "", {}, UNBANNED),
    "api:no-such-call": ("get", [], "", {}, NOBODY),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
