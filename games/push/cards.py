"""Draws cards. Each is rendered once and kept, since a board is sent with every claim."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import zip_longest

from django.template.loader import render_to_string
from django.utils.html import format_html, strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe

from games.engine import Card, Cards, Mode, describe

# In the units of the drawing, which is 160 by 100.
SYMBOL_PITCH = 44
# Four symbols, or a frame, need the drawing zoomed out.
VIEW, WIDE_VIEW = "0 0 160 100", "-16 -10 192 120"
CENTRE = 80

PAIR = '<span class="pair">{}{}</span>'
THIRD = '<span class="third" title="The third card of the pair">{}</span>'


@cache
def face(card: Card) -> SafeString:
    """The drawing alone. It names features by digit, and the style sheet paints them."""
    number, colour, shape, shading = tuple(card[:4])
    count = int(number) + 1
    first = CENTRE - SYMBOL_PITCH * (count - 1) // 2
    context = {
        "view": WIDE_VIEW if count == 4 or card[4:] else VIEW,
        "frame": card[4:],
        "colour": colour,
        "shape": shape,
        "shading": shading,
        "positions": range(first, first + SYMBOL_PITCH * count, SYMBOL_PITCH),
    }
    html = strip_spaces_between_tags(render_to_string("cards/face.html", context)).strip()
    return mark_safe(html)  # noqa: S308  A template has just escaped it.


@cache
def picture(card: Card) -> SafeString:
    """A card to look at."""
    return format_html(
        '<span class="card" role="img" aria-label="{}">{}</span>', describe(card), face(card)
    )


def buttons(cards: Iterable[Card], scope: str) -> SafeString:
    """Cards to select. One that keeps its `scope` across a push keeps its node, and so its
    selection and focus."""
    return mark_safe("".join(_button(card, scope) for card in cards))  # noqa: S308


def places(board: tuple[Card | None, ...]) -> SafeString:
    """A face-down board, whose buttons are known by place. A card that is up is selected."""
    return mark_safe("".join(map(_place, range(len(board)), board)))  # noqa: S308


@lru_cache(maxsize=1024)
def _place(place: int, card: Card | None) -> SafeString:
    if card is None:
        return format_html(
            '<button aria-pressed="false" id="place-{0}" data-place="{0}" class="card back" '
            'aria-label="Card {1}, face down"></button>',
            place,
            place + 1,
        )
    return format_html(
        '<button data-card="{0}" aria-pressed="true" id="place-{1}" data-place="{1}" class="card" '
        'aria-label="{2}">{3}</button>',
        card,
        place,
        describe(card),
        face(card),
    )


@lru_cache(maxsize=4096)
def _button(card: Card, scope: str) -> SafeString:
    return format_html(
        '<button data-card="{card}" aria-pressed="false" id="{scope}-{card}" class="card" '
        'aria-label="{name}" hx-preserve>{face}</button>',
        card=card,
        scope=scope,
        name=describe(card),
        face=face(card),
    )


def claim(cards: Cards, mode: Mode) -> SafeString:
    """A claim as small cards. Pairs are drawn with their third card, once if they share it."""
    pairs = mode.pattern.pairs(cards)
    parts = [] if pairs else list(map(picture, cards))
    for pair, following in zip_longest(pairs, pairs[1:]):
        parts.append(format_html(PAIR, picture(pair.first), picture(pair.second)))
        if following or pair.third != pairs[0].third:
            parts.append(format_html(THIRD, picture(pair.third)))
    return mark_safe(f'<span class="claim">{"".join(parts)}</span>')  # noqa: S308


def clock(ms: int | None) -> str:
    """Milliseconds as a stopwatch shows them: 1:05.3, or 1:02:05.3."""
    if ms is None:
        return "–"
    minutes, tenths = divmod(ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    lead = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{lead}:{tenths / 10:04.1f}"
