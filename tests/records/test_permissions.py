from tests.support.permissions import IN_CLASS, UNBANNED, expected, may_request, who_may

ROUTES = {
    "game-position": ("get", ["{slug}"], "", {}, UNBANNED),
    "pupil": ("get", ["{pupil}"], "", {}, IN_CLASS),
    "game": ("get", ["{slug}"], "", {}, UNBANNED),
    "player": ("get", ["target"], "", {}, UNBANNED),
    "history-csv": ("get", ["target"], "", {}, UNBANNED),
    "leaderboards": ("get", [], "", {}, UNBANNED),
    "api:game": ("get", ["{slug}"], "", {}, UNBANNED),
    "api:player": ("get", ["target"], "", {}, UNBANNED),
    "api:history": ("get", ["target"], "", {}, UNBANNED),
    "api:export": ("get", ["target"], "", {}, UNBANNED),
    "api:leaderboards": ("get", [], "", {}, UNBANNED),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
