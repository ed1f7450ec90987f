from tests.support.permissions import (
    ACCOUNTS,
    HOST,
    IN_CLASS,
    MEMBERS,
    NO_PUPIL,
    OUT_OF_CLASS,
    SIGNED_IN,
    UNBANNED,
    expected,
    may_request,
    who_may,
)

CLUB = ["{club}"]
CLASS = ["{class}"]
MEMBER = ["{club}", "{target}"]
PUPIL = ["{class}", "{pupil}"]

ROUTES = {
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
    "club-time-zone": ("post", CLASS, "", {"time_zone": "Asia/Tokyo"}, HOST),
    "class-language": ("post", CLASS, "", {"language": "de"}, HOST),
    "delete-club": ("post", CLUB, "", {}, HOST),
    "replace-club-link": ("post", CLUB, "", {}, HOST),
    "club-watch-link": ("post", CLUB, "", {}, HOST),
    "club-watch-link page": ("get", CLUB, "", {}, HOST),
    "switch-off-watch-link": ("post", CLUB, "", {}, HOST),
    "watch-club": ("get", ["{watch_key}"], "", {}, NO_PUPIL),
    "leave-club": ("post", CLUB, "", {}, {"player"}),
    "add-organiser": ("post", CLASS, "", {"name": "target"}, HOST),
    "invite-teacher": ("post", ["{class}", "{target}"], "", {}, HOST),
    "uninvite-teacher": ("post", ["{class}", "{target}"], "", {}, HOST),
    # Nobody here is invited, and it changes nothing for someone who teaches the class already.
    "accept-teaching": ("post", CLASS, "", {}, HOST),
    "decline-teaching": ("post", CLASS, "", {}, SIGNED_IN),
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
    "class-cards": ("post", CLASS, "", {"pupil": "{pupil}"}, HOST),
    "remove-pupils": ("post", CLASS, "", {"pupil": "{pupil}"}, HOST),
    "remove-pupils page": ("get", CLASS, "", {}, HOST),
    "pupil-log-in": ("post", [], "", {"code": "{pupil_code}"}, UNBANNED),
    "api:club-list": ("post", [], "", {"name": "Ours"}, ACCOUNTS - {"muted"}),
    "api:club-detail": ("get", CLUB, "", {}, MEMBERS),
    "api:club-join": ("post", [], "", {"code": "{invite}"}, OUT_OF_CLASS),
    "api:club-watch-link": ("post", CLUB, "", {}, HOST),
    "api:club-watch-link off": ("delete", CLUB, "", {}, HOST),
    "api:club-pupils": ("post", CLASS, "", {"names": ["Ada"]}, HOST),
    "api:club-pupil-lists": ("post", CLASS, "", {"text": "Ada"}, HOST),
    "api:club-pupil-removals": ("post", CLASS, "", {"names": ["Ada"]}, HOST),
    "api:pupil-sessions": ("post", [], "", {"code": "{pupil_code}"}, UNBANNED),
}


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
