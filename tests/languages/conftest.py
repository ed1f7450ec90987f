import re

import polib
import pytest
from django.conf import settings as site_settings

from tests.languages.pages import PSEUDO

GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβςδεφγηιξκλμνοπθρστυωψχϋζΑΒΣΔΕΦΓΗΙΞΚΛΜΝΟΠΘΡΣΤΥΩΨΧΫΖ",
)
NOT_WORDS = re.compile(r"(%\(\w+\)[sd]|%%|\{\w+\}|<[^>]*>|&\w+;)")


def in_greek_letters(english):
    parts = NOT_WORDS.split(english)
    return "".join(part if index % 2 else part.translate(GREEK) for index, part in enumerate(parts))


@pytest.fixture
def pseudo_language(settings, tmp_path):
    """Every extracted message in Greek letters."""
    catalogue = polib.pofile(site_settings.LOCALE_PATHS[0] / "es/LC_MESSAGES/django.po")
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=n != 1;"
    for entry in catalogue:
        entry.flags = []
        if entry.msgid_plural:
            forms = map(in_greek_letters, (entry.msgid, entry.msgid_plural))
            entry.msgstr_plural = dict(enumerate(forms))
        else:
            entry.msgstr = in_greek_letters(entry.msgid)
    (folder := tmp_path / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(folder / "django.mo")
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (PSEUDO, "Ψευδο")]
