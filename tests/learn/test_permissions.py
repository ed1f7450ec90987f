from tests.support.permissions import SIGNED_IN, UNBANNED, expected, may_request, who_may

ROUTES = {
    "learn-strategy-boards": ("get", [], "", {}, UNBANNED),
    "learn-training": ("get", [], "", {}, UNBANNED),
    "learn-training-start": ("post", [], "", {}, UNBANNED),
    "learn-training-round": ("get", [], "", {}, UNBANNED),
    "learn-training-deal": ("post", [], "", {}, SIGNED_IN),
    "learn-training-answer": ("post", [], "", {}, SIGNED_IN),
    "learn": ("get", [], "", {}, UNBANNED),
    "learn-classroom": ("get", [], "", {}, UNBANNED),
    "learn-projector": ("get", [], "", {}, UNBANNED),
    "learn-worksheet": ("get", [], "", {}, UNBANNED),
    "learn-tutorial": ("get", [], "", {}, UNBANNED),
    "learn-verdict": ("get", [], "", {}, UNBANNED),
    "learn-strategy": ("get", [], "", {}, UNBANNED),
    "learn-variants": ("get", [], "", {}, UNBANNED),
    "learn-mathematics": ("get", [], "", {}, UNBANNED),
    "learn-mathematics-activity": ("get", ["plane"], "", {}, UNBANNED),
    "drill-set-or-not": ("get", [], "", {}, UNBANNED),
    "drill-third-card": ("get", [], "", {}, UNBANNED),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
