from tests.support.permissions import (
    HOST,
    NO_PUPIL,
    OUT_OF_CLASS,
    SEATED,
    SIGNED_IN,
    expected,
    may_request,
    who_may,
)

ROUTES = {
    "invite": ("post", [], "", {"name": "target"}, NO_PUPIL),
    "invite to-a-room": ("post", [], "", {"name": "target", "room": "{solo}"}, HOST),
    "people-to-invite": ("get", ["{code}"], "", {}, SEATED),
    "accept-invitation": ("post", ["{invitation}"], "", {}, HOST),
    "decline-invitation": ("post", ["{invitation}"], "", {}, HOST),
    "dismiss-answer": ("post", ["{invitation}"], "", {}, SIGNED_IN),
    "follow-reminder": ("post", ["{waiting}"], "", {}, OUT_OF_CLASS),
    "dismiss-reminder": ("post", ["{Seat}"], "", {}, SIGNED_IN),
    "dismiss-beaten-challenge": ("post", ["1"], "", {}, SIGNED_IN),
    "api:room-invitations": ("post", ["{solo}"], "", {"name": "target"}, HOST),
    "api:invitations": ("get", [], "", {}, SIGNED_IN),
    "api:invitation": ("delete", ["{invitation}"], "", {}, HOST),
    "play-while-waiting": ("post", [], "", {}, OUT_OF_CLASS),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
