"""What a style sheet, a script or the server reads from a page is the same in every language."""

import random
import re

import pytest
from django.conf import settings

from games.learn import drills
from tests.languages.pages import every_page
from tests.languages.test_marking import SPOKEN, fetch
from tests.support.site import ROOT

pytestmark = pytest.mark.once

NOT_A_SET = "/learn/verdict/?card=0000&card=1111&card=2221"
ANSWERS = [
    NOT_A_SET,
    "/learn/verdict/?card=0000&card=1111&card=2222",
    *(
        "/learn/strategy/set-or-not/?question=0000+1111+2222&asked_at=1&streak=0&best=0"
        f"&streak_ms=0&answer={answer}"
        for answer in ("yes", "no")
    ),
]
# These hold words, which a script or a style sheet only shows.
SHOWN = {*SPOKEN, "content", "data-copies", "data-finish", "data-verdict"}
SHOWN |= {"data-pause", "data-paused", "data-play", "data-praise"}
# It marks a name that is long as it is shown, and a computer's name is translated.
SHOWN |= {"data-long"}
NEW_AT_EACH_REQUEST = ("nonce", "hx-headers")


def read_by_code(root):
    return {
        (node.tag, name, value)
        for node in root.traverse()
        for name, value in node.attributes.items()
        if name not in (*SHOWN, *NEW_AT_EACH_REQUEST, "lang")
        and node.attributes.get("name") != "csrfmiddlewaretoken"
    }


@pytest.mark.system
def test_every_page_gives_code_the_same_attributes_in_every_language(db, wait, monkeypatch):
    def attributes(viewer, path, language):
        monkeypatch.setattr(drills, "chance", random.Random(1))
        page = fetch(viewer, path, language)
        # A CSV file is meant to follow the language, as the reader's spreadsheet does.
        for link in page.css("a[href*='.csv?']"):
            link.attrs["href"] = re.sub(rf"[?&]locale={language}$", "", link.attrs["href"])
        # So are the pages that the service worker stores.
        for script in page.css("#worker"):
            script.attrs["data-url"] = script.attrs["data-url"].replace(f"language={language}", "")
        return read_by_code(page)

    differences = {}
    for pages in ([(None, path) for path in ANSWERS], every_page(wait)):
        for viewer, path in pages:
            english, *others = (attributes(viewer, path, code) for code, _ in settings.LANGUAGES)
            for tag, name, value in set().union(*others) - english:
                differences.setdefault((tag, name), f"{path}: <{tag} {name}={value!r}>")
    assert not differences, "\n".join(differences.values())


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_lesson_crosses_the_feature_that_fails(db, language):
    features = fetch(None, NOT_A_SET, language).css("[data-fits]")
    assert sorted(each.attributes["data-fits"] for each in features) == ["no", "yes", "yes", "yes"]


def test_no_template_leaves_the_words_of_yesno_to_django_which_translates_them():
    templates = (ROOT / "templates").rglob("*.html")
    assert not [path for path in templates if re.search(r"\|yesno(?!:)", path.read_text())]
