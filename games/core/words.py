"""What the engine says in English, said in the active language and with a person's own colours.

Each phrase is whole, so that a translation can order and inflect its words as it must.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import (
    get_language,
    gettext,
    ngettext_lazy,
    npgettext_lazy,
    pgettext_lazy,
)
from django.utils.translation import gettext_lazy as _

from accounts.preferences import PALETTE_NAMES, Preferences
from games.engine import (
    AlreadyFound,
    BrokenChain,
    Card,
    Cards,
    Flaw,
    IllegalClaim,
    Miss,
    Mode,
    NotOnBoard,
)

STANDARD = PALETTE_NAMES["standard"]
COUNTS = (
    pgettext_lazy("symbols on a card", "one"),
    pgettext_lazy("symbols on a card", "two"),
    pgettext_lazy("symbols on a card", "three"),
    pgettext_lazy("symbols on a card", "four"),
)
SHADINGS = (
    npgettext_lazy("in a card’s name", "solid", "solid", "count"),
    npgettext_lazy("in a card’s name", "striped", "striped", "count"),
    npgettext_lazy("in a card’s name", "open", "open", "count"),
    npgettext_lazy("in a card’s name", "half-filled", "half-filled", "count"),
)
FRAMES = (
    _("%(card)s in a thick frame"),
    _("%(card)s in a dotted frame"),
    _("%(card)s in a corner frame"),
)
NUMBER, COLOUR, SHAPE, SHADING, FRAME = range(5)
TITLES = (_("Number"), _("Colour"), _("Shape"), _("Shading"), _("Frame"))
NOUNS = (
    pgettext_lazy("a feature, within a sentence", "number"),
    pgettext_lazy("a feature, within a sentence", "colour"),
    pgettext_lazy("a feature, within a sentence", "shape"),
    pgettext_lazy("a feature, within a sentence", "shading"),
    pgettext_lazy("a feature, within a sentence", "frame"),
)
HOW_MANY = (
    # Translators: It fills %(cards)s in "%(cards)s are striped".
    pgettext_lazy("how many cards", "one"),
    pgettext_lazy("how many cards", "two"),
    pgettext_lazy("how many cards", "three"),
    pgettext_lazy("how many cards", "four"),
    pgettext_lazy("how many cards", "five"),
    pgettext_lazy("how many cards", "six"),
)
ALL = pgettext_lazy("how many cards", "all")
HAVE_COLOUR = ngettext_lazy("%(cards)s is %(colour)s", "%(cards)s are %(colour)s", "count")


Colours = Sequence[str]
"""For each digit, a key of the tables below."""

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


SHAPES = (
    # Translators: A card's name. Order the words, and add any endings, as this shape needs.
    ngettext_lazy(
        "%(number)s %(shading)s %(colour)s oval", "%(number)s %(shading)s %(colour)s ovals", "count"
    ),
    ngettext_lazy(
        "%(number)s %(shading)s %(colour)s squiggle",
        "%(number)s %(shading)s %(colour)s squiggles",
        "count",
    ),
    ngettext_lazy(
        "%(number)s %(shading)s %(colour)s diamond",
        "%(number)s %(shading)s %(colour)s diamonds",
        "count",
    ),
    ngettext_lazy(
        "%(number)s %(shading)s %(colour)s bow tie",
        "%(number)s %(shading)s %(colour)s bow ties",
        "count",
    ),
)


def card_name(card: Card, colours: Colours = STANDARD) -> str:
    number, colour, shape, shading = map(int, card[:4])
    count = {"count": number + 1}
    words = {
        "number": COUNTS[number],
        "colour": ADJECTIVES[colours[colour]] % count,
        "shading": SHADINGS[shading] % count,
    }
    name = SHAPES[shape] % (count | words)
    return framed(name, card[4]) if card[4:] else name


def framed(name: str, frame: str) -> str:
    return FRAMES[int(frame)] % {"card": name}


HAVE = {
    NUMBER: (
        ngettext_lazy("%(cards)s has one symbol", "%(cards)s have one symbol", "count"),
        ngettext_lazy("%(cards)s has two symbols", "%(cards)s have two symbols", "count"),
        ngettext_lazy("%(cards)s has three symbols", "%(cards)s have three symbols", "count"),
        ngettext_lazy("%(cards)s has four symbols", "%(cards)s have four symbols", "count"),
    ),
    SHAPE: (
        ngettext_lazy("%(cards)s has ovals", "%(cards)s have ovals", "count"),
        ngettext_lazy("%(cards)s has squiggles", "%(cards)s have squiggles", "count"),
        ngettext_lazy("%(cards)s has diamonds", "%(cards)s have diamonds", "count"),
        ngettext_lazy("%(cards)s has bow ties", "%(cards)s have bow ties", "count"),
    ),
    SHADING: (
        ngettext_lazy("%(cards)s is solid", "%(cards)s are solid", "count"),
        ngettext_lazy("%(cards)s is striped", "%(cards)s are striped", "count"),
        ngettext_lazy("%(cards)s is open", "%(cards)s are open", "count"),
        ngettext_lazy("%(cards)s is half-filled", "%(cards)s are half-filled", "count"),
    ),
    FRAME: (
        ngettext_lazy("%(cards)s has a thick frame", "%(cards)s have a thick frame", "count"),
        ngettext_lazy("%(cards)s has a dotted frame", "%(cards)s have a dotted frame", "count"),
        ngettext_lazy("%(cards)s has a corner frame", "%(cards)s have a corner frame", "count"),
    ),
}


class Comparison(NamedTuple):
    feature: str
    fits: bool
    words: str


def compare(cards: Cards, colours: Colours) -> list[Comparison]:
    """Three cards, feature by feature."""
    comparisons = []
    for feature, digits in enumerate(zip(*cards, strict=True)):
        kinds = len(set(digits))
        words = gettext("all different") if kinds == 3 else spread(feature, digits, colours)
        comparisons.append(Comparison(str(TITLES[feature]), kinds != 2, words))
    return comparisons


def spread(feature: int, digits: Sequence[str], colours: Colours) -> str:
    counts = Counter(digits).most_common()
    return listed([clause(feature, int(d), n, colours, is_all=n == len(digits)) for d, n in counts])


def clause(feature: int, digit: int, count: int, colours: Colours, *, is_all: bool = False) -> str:
    """What some of the cards are like: "two are striped"."""
    words = {"count": count, "cards": ALL if is_all else HOW_MANY[count - 1]}
    if feature == COLOUR:
        return HAVE_COLOUR % (words | {"colour": NAMES[colours[digit]]})
    return HAVE[feature][digit] % words


def listed(phrases: Sequence[object]) -> str:
    first, *others = phrases
    if len(others) > 1:
        return gettext("%(first)s, %(others)s") % {"first": first, "others": listed(others)}
    if others:
        return gettext("%(first)s and %(last)s") % {"first": first, "last": others[0]}
    return str(first)


def why_illegal(error: IllegalClaim, mode: Mode, colours: Colours = STANDARD) -> str:
    """A malformed claim comes from a program. Only the engine's English says just what is wrong."""
    pattern = {"pattern": mode.pattern.name}
    match error:
        case Miss(flaw=Flaw() as flaw):
            return explain(flaw, colours)
        case NotOnBoard():
            return gettext("One of those cards isn’t on the board.")
        case BrokenChain() if mode.twist.chain == 1:
            return gettext("Use exactly one card from the previous %(pattern)s.") % pattern
        case BrokenChain():
            return gettext("Use exactly two cards from the previous %(pattern)s.") % pattern
        case AlreadyFound():
            return gettext("That %(pattern)s has been found already.") % pattern
    if get_language() == settings.LANGUAGE_CODE:
        return str(error)
    return gettext("A claim is a list of %(count)d different cards of this mode.") % {
        "count": mode.pattern.size
    }


NO_PAIRING = _("No way of pairing these cards works for %(features)s at once.")
FLAWS = {
    "uneven": _("%(feature)s: %(spread)s."),
    "unpairable": _("%(feature)s: %(spread)s, so no pairing works."),
    "thirds_uneven": _(
        "%(feature)s: however you pair these, two third cards match and the other doesn’t."
    ),
}


def explain(flaw: Flaw, colours: Colours) -> str:
    if flaw.together_with:
        nouns = listed([NOUNS[each] for each in (flaw.feature, *flaw.together_with)])
        return NO_PAIRING % {"features": nouns}
    return FLAWS[flaw.kind] % {
        "feature": TITLES[flaw.feature],
        "spread": spread(flaw.feature, flaw.digits, colours),
    }
