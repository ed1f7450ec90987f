"""A card's spoken name, such as "two striped red ovals"."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, npgettext_lazy, pgettext_lazy

from games.engine import Card
from games.words.colours import ADJECTIVES, STANDARD, Colours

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
FRAMES = (
    _("%(card)s in a thick frame"),
    _("%(card)s in a dotted frame"),
    _("%(card)s in a corner frame"),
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
