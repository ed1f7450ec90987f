"""Matches whole words only, so that "classic" and "Scunthorpe" pass."""

import regex

from accounts import names
from accounts.models import FilteredWord
from accounts.refusals import invalid


def words_of(text: str) -> str:
    """The text's folded words, with one space between them. Digits and marks part words."""
    return " ".join(regex.findall(r"[\p{L}\p{M}]+", names.fold(text)))


def require_clean(text: str) -> None:
    padded = f" {words_of(text)} "
    if any(f" {word} " in padded for word in FilteredWord.objects.values_list("word", flat=True)):
        raise invalid("filtered", "That has a word in it that isn’t allowed here.")
