"""Friendly names for guests, in their language. Every pairing is fit for a classroom."""

import secrets
from collections.abc import Iterator

from django.utils.translation import get_language

from accounts.guest_names import chinese, english, german, spanish

VOCABULARIES = {"en": english, "es": spanish, "de": german, "zh-hans": chinese}


def suggestions(prefix: str = "") -> Iterator[str]:
    """A few plain names, then numbered ones for when those are taken, then any at all."""
    for _ in range(4):
        yield _pairing(prefix)
    for choice in (prefix, ""):
        for _ in range(10):
            yield f"{_pairing(choice)} {2 + secrets.randbelow(9998)}"


def _pairing(prefix: str) -> str:
    """One with a prefix is a computer's, which players in every language share."""
    if prefix:
        return english.name(prefix, secrets.choice(english.ANIMALS))
    words = VOCABULARIES.get(get_language() or "", english)
    return str(words.name(secrets.choice(words.ADJECTIVES), secrets.choice(words.ANIMALS)))
