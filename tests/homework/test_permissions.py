from tests.support.permissions import HOST, IN_CLASS, SIGNED_IN, expected, may_request, who_may

CLASS = ["{class}"]
TASK = ["{class}", "{task}"]
PLAN = {"kind": "daily", "due_on": "{today}"}
PUPIL = {"pupil"}

ROUTES = {
    "homework": ("get", CLASS, "", {}, IN_CLASS),
    "homework-csv": ("get", CLASS, "", {}, HOST),
    "set-task": ("post", CLASS, "", PLAN, HOST),
    "task": ("get", TASK, "", {}, HOST),
    "change-task": ("post", TASK, "", PLAN, HOST),
    "withdraw-task": ("post", TASK, "", {}, HOST),
    "start-task": ("post", TASK, "", {}, PUPIL),
    "homework-at-a-glance": ("get", [], "", {}, SIGNED_IN),
    "solve-tutorial-step": ("post", [], "", {"step": 1, "places": "0 2 4"}, PUPIL),
    "api:homework-list": ("get", CLASS, "", {}, IN_CLASS),
    "api:homework-list set": ("post", CLASS, "", PLAN, HOST),
    "api:homework-detail": ("get", TASK, "", {}, IN_CLASS),
    "api:homework-detail change": ("patch", TASK, "", {"count": 2}, HOST),
    "api:homework-detail withdraw": ("delete", TASK, "", {}, HOST),
    "api:homework-start": ("post", TASK, "", {}, PUPIL),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
