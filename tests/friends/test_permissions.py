from tests.support.permissions import OUT_OF_CLASS, expected, may_request, who_may

ROUTES = {
    "play-while-waiting": ("post", [], "", {}, OUT_OF_CLASS),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
