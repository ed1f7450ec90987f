"""Everything that a player reads is marked for translation."""

import ast
import re

import pytest
from django.test import Client

from accounts.models import Identity
from games.moderation.actions.people import ban
from tests.accounts.views.test_providers import AT, come_back, leave
from tests.languages.pages import PSEUDO, every_page
from tests.support.pages import html
from tests.support.playing import moderator
from tests.support.site import ROOT

pytestmark = pytest.mark.once

SPOKEN = (
    *("aria-label", "aria-valuetext", "title", "placeholder", "alt", "label", "abbr"),
    *("data-shares", "data-empty", "data-stuck"),
)
SAME_EVERYWHERE = re.compile(
    r"Set with Friends|(Ultra|Ghost|4)?Set|UTC|Robo \w+|https?://\S+|\w{4,5}-\w{4,5}|[\d.]+ ms"
    r"|\{\w+\}"
)
# What only moderators, operators and programmers read.
ENGLISH_ONLY = ("admin", "moderation", "engine", "management", "migrations", "schema.py")
ENGLISH_ONLY += ("admin.py", "diagnostics.py")
SENTENCE = re.compile(r"[A-Z“].* [a-z].*[.?!]|.* [a-z]+[.?!]", re.DOTALL)


def words_in(node):
    if node.tag == "-text":
        yield node.text_content
    elif node.tag not in ("-comment", "script", "style", "kbd", "code"):
        attributes = node.attributes
        if attributes.get("translate") != "no":
            yield from filter(None, map(attributes.get, SPOKEN))
            if "description" in f"{attributes.get('name')} {attributes.get('property')}":
                yield attributes["content"]
            for child in node.iter(include_text=True):
                yield from words_in(child)


def is_unmarked(words):
    return re.search("[A-Za-z]", SAME_EVERYWHERE.sub("", words))


def fetch(viewer, path, language):
    client = Client(headers={"Accept-Language": language})
    if viewer:
        client.force_login(viewer)
    return root_of(client.get(path, follow=True))


def root_of(page):
    assert page.status_code < 500
    # A parser keeps what is in a template apart.
    page.content = re.sub(rb"(</?)template", rb"\1div", page.content)
    return html(page).root


def test_no_page_has_a_word_that_is_not_in_the_catalogue(db, wait, pseudo_language):
    unmarked = {}
    for viewer, path in every_page(wait):
        for words in words_in(fetch(viewer, path, PSEUDO)):
            if is_unmarked(words):
                unmarked.setdefault(" ".join(words.split()), path)
    assert not unmarked, "\n".join(f"{path}: {words}" for words, path in unmarked.items())


def provider_pages(provider, wait):
    client = Client(headers={"Accept-Language": PSEUDO})
    yield client.get("/accounts/login/")
    yield (leaving := leave(client))
    yield client.get(provider.consent(leaving, action="deny"))
    yield client.get(come_back(client, provider, "zoe").url)
    client.post(f"{AT}signup/", {"username": "Ζωή"})
    yield from map(client.get, ("/privacy/", "/accounts/settings/", f"{AT}link/"))
    wait(minutes=11)
    yield from map(client.get, ("/accounts/settings/", "/accounts/again/"))
    ban(Identity.objects.get().user, by=moderator("Ζήτα"), reason="λόγος", length=None)
    yield come_back(client, provider, "zoe")


def test_nor_has_any_page_of_a_log_in_provider(db, wait, pseudo_language, provider, settings):
    settings.OIDC_PROVIDERS = {"oidc": provider.settings | {"name": "Σχολείο"}}
    unmarked = {
        words.strip()
        for page in provider_pages(provider, wait)
        for words in words_in(root_of(page))
        if is_unmarked(words)
    }
    assert not unmarked


def unmarked_sentences(node):
    """It passes over the arguments of gettext, and all that is written for programmers."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_help = isinstance(node, ast.keyword) and node.arg in ("help_text", "description")
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    is_passed_over = re.fullmatch(r"_|\w*gettext\w*|logger\.\w+|O(perational|Auth)Error", called)
    if is_docstring or is_help or is_passed_over:
        return
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "X" for part in parts)
        if SENTENCE.fullmatch(text):
            yield text
        return
    for child in ast.iter_child_nodes(node):
        yield from unmarked_sentences(child)


def test_no_sentence_in_the_source_is_unmarked():
    sources = [path for app in ("accounts", "games") for path in (ROOT / app).rglob("*.py")]
    unmarked = [
        f"{path.relative_to(ROOT)}: {sentence}"
        for path in sources
        if not set(path.relative_to(ROOT).parts).intersection(ENGLISH_ONLY)
        for sentence in unmarked_sentences(ast.parse(path.read_text()))
    ]
    assert not unmarked, "\n".join(unmarked)
