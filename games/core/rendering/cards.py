"""Draws cards. Each is rendered once a language, since a board is sent with every claim."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat, zip_longest
from typing import Literal

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.core.words import card_name, framed
from games.engine import Card, Cards, Mode
from games.engine.cards import make_deck

# In the units of the drawing, which is 160 by 100.
SYMBOL_PITCH = 44
CENTRE = 80
# Four symbols, or a frame, need the drawing zoomed out.
VIEW, WIDE_VIEW = "0 0 160 100", "-16 -10 192 120"


def picture(card: Card) -> SafeString:
    """A card to look at."""
    return _picture(card, get_language())


def pictures(cards: Cards) -> SafeString:
    return _join(map(picture, cards))


def buttons(cards: Cards, scope: str | int) -> SafeString:
    """Cards to select. While its `scope` stays, a push keeps a card's node, selection and focus."""
    return _join(map(_button, cards, repeat(scope), repeat(get_language())))


def places(board: tuple[Card | None, ...]) -> SafeString:
    """A face-down board, whose buttons are known by place. A card that is up is selected."""
    return _join(map(_place, board, range(len(board)), repeat(get_language())))


def card_names(colours: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """For static/js/preferences.js, which renames the cards of someone who sees other colours."""
    return _card_names(colours, get_language())


@cache
def blank_face(number: int, *, is_framed: bool) -> str:
    """For a browser that draws cards itself: a face with {blanks} for all but its number."""
    blanks = ["card", "colour", "shape", "shading", *(["frame"] if is_framed else [])]
    drawing = _drawing(f"{number}0000" if is_framed else f"{number}000")
    return render_to_string(
        "core/cards/card.html#face", drawing | {name: f"{{{name}}}" for name in blanks}
    )


# The language is active while each of these runs. It is an argument so that it is in the key.


@lru_cache(maxsize=64)
def _card_names(colours: tuple[str, ...], language: str) -> dict[str, dict[str, str]]:
    return {
        "cards": {card: card_name(card, colours) for card in make_deck(4, 4, 4, 4)},
        "frames": {frame: framed("{card}", frame) for frame in "012"},
    }


@cache
def _picture(card: Card, language: str) -> SafeString:
    return render_to_string("core/cards/card.html#picture", _drawing(card))


@lru_cache(maxsize=8192)
def _button(card: Card, scope: str | int, language: str) -> SafeString:
    return render_to_string("core/cards/card.html#button", _drawing(card) | {"scope": scope})


@lru_cache(maxsize=1024)
def _place(card: Card | None, number: int, language: str) -> SafeString:
    drawing = _drawing(card) if card else {}
    return render_to_string("core/cards/card.html#place", drawing | {"place": number})


def claim_groups(cards: Cards, mode: Mode) -> list[tuple[Literal["", "pair", "third"], Cards]]:
    """A claim as it is laid out. Pairs come with their third card, once if they share it."""
    pairs = mode.pattern.pairs(cards)
    groups: list[tuple[Literal["", "pair", "third"], Cards]] = [] if pairs else [("", cards)]
    for pair, following in zip_longest(pairs, pairs[1:]):
        groups.append(("pair", (pair.first, pair.second)))
        if following or pair.third != pairs[0].third:
            groups.append(("third", (pair.third,)))
    return groups


def _join(rendered: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(rendered))


def _drawing(card: Card) -> dict[str, object]:
    """It names features by digit, and the style sheet paints them."""
    number, colour, shape, shading = tuple(card[:4])
    count = int(number) + 1
    first = CENTRE - SYMBOL_PITCH * (count - 1) // 2
    return {
        "card": card,
        "name": card_name(card),
        "view": WIDE_VIEW if count == 4 or card[4:] else VIEW,
        "frame": card[4:],
        "colour": colour,
        "shape": shape,
        "shading": shading,
        "positions": range(first, first + SYMBOL_PITCH * count, SYMBOL_PITCH),
    }
