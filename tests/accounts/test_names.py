from itertools import islice

import pytest

from accounts import guest_names, names
from accounts.actions import create_guest
from accounts.models import User
from tests.support.playing import ADDRESS, refused

GOOD_NAMES = [
    "Zoë",
    "李明",
    "Ana María",
    "O'Neil",
    "Rona Wang",
    "می‌خواهم",
    "👩‍🚀",
    "x" * 25,
    "a?b#c%",
]
BAD_NAMES = [
    ("   ", "visible"),
    ("\u200b\u200b", "visible"),
    ("\u3164", "visible"),
    ("\u2800", "visible"),
    ("ada\u202e", "direction"),
    ("a\u200bda", "invisible"),
    ("a\0", "control"),
    (".", "dots"),
    ("..", "dots"),
    ("a/b", "slash"),
    ("x" * 26, "25 characters"),
]


@pytest.mark.parametrize("name", GOOD_NAMES)
def test_names_in_any_script_are_kept_as_typed(db, name):
    create_guest(address=ADDRESS, name=name)
    assert User.objects.get().username == name


@pytest.mark.parametrize(("name", "cause"), [*BAD_NAMES, ("a\ud800", "control")], ids=ascii)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with refused("bad_name", cause):
        names.clean(name)


@pytest.mark.parametrize("typed", [" ada ", "ADA", "ａｄａ", "A\u200dda"])
def test_a_name_is_taken_however_it_is_typed(ada, typed):
    with refused("name_taken"):
        create_guest(address=ADDRESS, name=typed)
    assert User.objects.named(typed).get() == ada


def test_composed_and_combining_accents_are_one_name(db):
    zoe = create_guest(address=ADDRESS, name="Zoe\u0308")
    assert zoe.username == "Zoë"
    assert User.objects.named("Zoë").get() == zoe


def test_guests_get_a_free_name_when_every_plain_one_is_taken(db, monkeypatch):
    monkeypatch.setattr(guest_names, "ADJECTIVES", ["Calm"])
    monkeypatch.setattr(guest_names, "ANIMALS", ["Otter"])
    first, second = (create_guest(address=ADDRESS).username for _ in range(2))
    assert first == "Calm Otter"
    assert second.startswith("Calm Otter ")


def test_the_longest_generated_name_is_a_valid_name(monkeypatch):
    monkeypatch.setattr(guest_names, "ADJECTIVES", [max(guest_names.ADJECTIVES, key=len)])
    monkeypatch.setattr(guest_names, "ANIMALS", [max(guest_names.ANIMALS, key=len)])
    for name in islice(guest_names.suggestions(), 50):
        assert names.clean(name) == name
