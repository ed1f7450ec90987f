from tests.support.permissions import (
    ACCOUNTS,
    HOST,
    NO_PUPIL,
    OUT_OF_CLASS,
    SEATED,
    SIGNED_IN,
    expected,
    may_request,
    who_may,
)

TARGET = "?person={target}"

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
    "friends": ("get", [], "", {}, NO_PUPIL),
    "friend-lists": ("get", [], "", {}, ACCOUNTS),
    "friends-online": ("get", [], "", {}, ACCOUNTS),
    "friend-button": ("get", [], TARGET, {}, ACCOUNTS),
    "find-friend": ("post", [], "", {"name": "target"}, ACCOUNTS),
    "add-friend": ("post", [], TARGET, {}, ACCOUNTS),
    "remove-friend": ("post", [], TARGET, {}, HOST),
    "dismiss-friend-notice": ("post", [], TARGET, {}, ACCOUNTS),
    "save-privacy": ("post", [], "", {"inviters": "nobody"}, OUT_OF_CLASS),
    "api:friends": ("get", [], "", {}, ACCOUNTS),
    "api:friends add": ("post", [], "", {"name": "target"}, ACCOUNTS),
    "api:friend": ("delete", ["target"], "", {}, HOST),
    "api:privacy": ("get", [], "", {}, SIGNED_IN),
    "api:privacy change": ("patch", [], "", {"inviters": "nobody"}, OUT_OF_CLASS),
    "leaderboards among friends": ("get", [], "?among=friends", {}, ACCOUNTS),
    "daily among friends": ("get", [], "?among=friends", {}, ACCOUNTS),
    "api:leaderboards among friends": ("get", [], "?among=friends", {}, ACCOUNTS),
    "api:daily-leaders": ("get", [], "", {}, SIGNED_IN),
    "api:daily-leaders among friends": ("get", [], "?among=friends", {}, ACCOUNTS),
    "play-while-waiting": ("post", [], "", {}, OUT_OF_CLASS),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
