from tests.support.permissions import UNBANNED, expected, may_request, who_may

ROUTES = {
    "local": ("get", [], "", {}, UNBANNED),
    "offline": ("get", [], "", {}, UNBANNED),
    "solo-shortcut": ("get", [], "", {}, UNBANNED),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
