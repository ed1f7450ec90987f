from django.apps import apps

from games.site.admin import site
from tests.support.permissions import (
    EVERYONE,
    HOST,
    NOBODY,
    OUT_OF_CLASS,
    SEATED,
    SIGNED_IN,
    STAFF,
    SUPERUSER,
    expected,
    may_request,
    who_may,
)

PERSON = "?room={code}&person={target}"

ROUTES = {
    "conduct": ("get", [], "", {}, EVERYONE),
    "safety-menu": ("get", [], PERSON, {}, OUT_OF_CLASS),
    "report": ("post", [], "?room={code}&message={message}", {"reason": "x"}, SEATED),
    "block": ("post", [], PERSON, {}, OUT_OF_CLASS),
    "unblock": ("post", [], PERSON, {}, OUT_OF_CLASS),
    "kick": ("post", [], PERSON, {}, HOST),
    "hand-over": ("post", [], PERSON, {}, HOST),
    "move-to-table": ("post", [], PERSON, {}, HOST),
    "move-to-audience": ("post", [], PERSON, {}, HOST),
    "keep-name": ("post", [], "", {}, SIGNED_IN),
    "admin:index": ("get", [], "", {}, STAFF),
    "admin:login": ("get", [], "", {}, STAFF),
    "admin:logout": ("post", [], "", {}, STAFF),
    "admin:app_list": ("get", ["games"], "", {}, STAFF),
    "admin:jsi18n": ("get", [], "", {}, STAFF),
    "admin:password_change": ("get", [], "", {}, STAFF),
    "admin:password_change_done": ("get", [], "", {}, STAFF),
    "admin:autocomplete": ("get", [], "", {}, NOBODY),
    "admin:view_on_site": ("get", ["0", "0"], "", {}, NOBODY),
}
for model in filter(site.is_registered, apps.get_models()):
    name, pk = f"admin:{model._meta.label_lower.replace('.', '_')}", f"{{{model.__name__}}}"
    ROUTES |= {
        f"{name}_changelist": ("get", [], "", {}, STAFF),
        f"{name}_change": ("get", [pk], "", {}, STAFF),
        f"{name}_change edit": ("post", [pk], "", {}, NOBODY),
        f"{name}_history": ("get", [pk], "", {}, STAFF),
        f"{name}_add": ("post", [], "", {}, NOBODY),
        f"{name}_delete": ("post", [pk], "", {"post": "yes"}, NOBODY),
    }
ACTION_FIELDS = {"reason": "x", "length": "1", "text": "x", "word": "x", "name": "x"}
for name, action in site.buttons.items():
    route, arguments = (
        ("action", [f"{{{action.target.__name__}}}"]) if action.target else ("site-action", [])
    )
    if name in ("settle-reset-title", "settle-close-it"):
        arguments = ["{club_report}"]
    who = SUPERUSER if name in ("appoint", "dismiss") else STAFF
    ROUTES[f"admin:{route} {name}"] = ("post", [name, *arguments], "", ACTION_FIELDS, who)


def test_exactly_the_right_people_may_use_each_route(scene):
    assert who_may(scene, ROUTES, may_request) == expected(ROUTES)
