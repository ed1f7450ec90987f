from collections.abc import Sequence

from django.utils.translation import npgettext_lazy, pgettext_lazy

from accounts.preferences import PALETTE_NAMES, Preferences

Colours = Sequence[str]
"""For each digit, a key of the tables below."""

STANDARD = PALETTE_NAMES["standard"]

NAMES = {
    # Translators: A colour by itself, as in "two are red". Its first letter can mark a card.
    "red": pgettext_lazy("colour", "red"),
    "maroon": pgettext_lazy("colour", "maroon"),
    "orange": pgettext_lazy("colour", "orange"),
    "brown": pgettext_lazy("colour", "brown"),
    "gold": pgettext_lazy("colour", "gold"),
    "yellow": pgettext_lazy("colour", "yellow"),
    "lime": pgettext_lazy("colour", "lime"),
    "green": pgettext_lazy("colour", "green"),
    "olive": pgettext_lazy("colour", "olive"),
    "teal": pgettext_lazy("colour", "teal"),
    "cyan": pgettext_lazy("colour", "cyan"),
    "blue": pgettext_lazy("colour", "blue"),
    "navy": pgettext_lazy("colour", "navy"),
    "purple": pgettext_lazy("colour", "purple"),
    "lilac": pgettext_lazy("colour", "lilac"),
    "magenta": pgettext_lazy("colour", "magenta"),
    "pink": pgettext_lazy("colour", "pink"),
    "black": pgettext_lazy("colour", "black"),
    "grey": pgettext_lazy("colour", "grey"),
    "white": pgettext_lazy("colour", "white"),
}

ADJECTIVES = {
    # Translators: For one symbol and for several. It may be a stem, which the shape's phrase ends.
    "red": npgettext_lazy("in a card’s name", "red", "red", "count"),
    "maroon": npgettext_lazy("in a card’s name", "maroon", "maroon", "count"),
    "orange": npgettext_lazy("in a card’s name", "orange", "orange", "count"),
    "brown": npgettext_lazy("in a card’s name", "brown", "brown", "count"),
    "gold": npgettext_lazy("in a card’s name", "gold", "gold", "count"),
    "yellow": npgettext_lazy("in a card’s name", "yellow", "yellow", "count"),
    "lime": npgettext_lazy("in a card’s name", "lime", "lime", "count"),
    "green": npgettext_lazy("in a card’s name", "green", "green", "count"),
    "olive": npgettext_lazy("in a card’s name", "olive", "olive", "count"),
    "teal": npgettext_lazy("in a card’s name", "teal", "teal", "count"),
    "cyan": npgettext_lazy("in a card’s name", "cyan", "cyan", "count"),
    "blue": npgettext_lazy("in a card’s name", "blue", "blue", "count"),
    "navy": npgettext_lazy("in a card’s name", "navy", "navy", "count"),
    "purple": npgettext_lazy("in a card’s name", "purple", "purple", "count"),
    "lilac": npgettext_lazy("in a card’s name", "lilac", "lilac", "count"),
    "magenta": npgettext_lazy("in a card’s name", "magenta", "magenta", "count"),
    "pink": npgettext_lazy("in a card’s name", "pink", "pink", "count"),
    "black": npgettext_lazy("in a card’s name", "black", "black", "count"),
    "grey": npgettext_lazy("in a card’s name", "grey", "grey", "count"),
    "white": npgettext_lazy("in a card’s name", "white", "white", "count"),
}


def colours_of(user: object) -> Colours:
    return Preferences.of(user).colour_names


def colour_letters(colours: Colours) -> list[str]:
    """A letter of each name, to mark cards with. No two are the same."""
    letters: list[str] = []
    for colour in colours:
        candidates = f"{NAMES[colour].upper()}WXYZ"
        letters.append(next(c for c in candidates if c.isalpha() and c not in letters))
    return letters
