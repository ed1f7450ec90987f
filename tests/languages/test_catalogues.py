"""Each catalogue is whole, sound, and compiled as it stands. `make lint` checks it is current."""

import re
from collections import Counter

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

pytestmark = pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|%|\{\w+\}|<[^>]*>")
# A form for exactly one can say so in its own words.
NUMBERS = {"%(count)s", "%(count)d", "%(number)s"}


def path_of(language, suffix):
    return settings.LOCALE_PATHS[0] / to_locale(language) / f"LC_MESSAGES/django.{suffix}"


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def test_every_message_is_translated(language):
    catalogue = polib.pofile(path_of(language, "po"))
    assert len(catalogue) > 500
    assert [entry.msgid for entry in catalogue if entry.fuzzy or not all(forms(entry))] == []


def test_every_placeholder_and_tag_is_kept(language):
    broken = []
    for entry in polib.pofile(path_of(language, "po")):
        expected = Counter(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        for index, form in enumerate(forms(entry)):
            found = Counter(PLACEHOLDER.findall(form))
            may_lack = NUMBERS if index == 0 and len(forms(entry)) > 1 else set()
            if found - expected or (expected - found).keys() - may_lack:
                broken.append(form)
    assert broken == []


def test_the_compiled_catalogue_is_that_of_its_source(language):
    source, compiled = polib.pofile(path_of(language, "po")), polib.mofile(path_of(language, "mo"))
    assert {(e.msgctxt, e.msgid): forms(e) for e in compiled} == {
        (e.msgctxt, e.msgid): forms(e) for e in source
    }
