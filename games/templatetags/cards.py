"""Draws cards. Each is rendered once and kept, since a board is sent with every claim."""

from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe

from games.engine import Card, Cards, Mode, Pair, describe, third_card

register = template.Library()

# In the units of the drawing, which is 160 by 100.
SYMBOL_PITCH = 44
CENTRE = 80


@register.simple_tag
@cache
def face(card: Card) -> SafeString:
    """The drawing alone. It names features by digit, and the style sheet paints them."""
    number, colour, shape, shading = tuple(card[:4])
    count = int(number) + 1
    first = CENTRE - SYMBOL_PITCH * (count - 1) // 2
    context = {
        "colour": colour,
        "shape": shape,
        "shading": shading,
        "positions": range(first, first + SYMBOL_PITCH * count, SYMBOL_PITCH),
    }
    html = strip_spaces_between_tags(render_to_string("cards/face.html", context)).strip()
    return mark_safe(html)  # noqa: S308  A template has just escaped it.


@register.simple_tag
@cache
def picture(card: Card) -> SafeString:
    """A card to look at."""
    return format_html(
        '<span class="card" role="img" aria-label="{}">{}</span>', describe(card), face(card)
    )


@register.simple_tag
def buttons(cards: Cards, *scope: object) -> SafeString:
    """Cards to select. One that keeps its `scope` across a push keeps its node, and so its
    selection and focus."""
    prefix = "-".join(map(str, scope))
    return mark_safe("".join(_button(card, prefix) for card in cards))  # noqa: S308


@lru_cache(maxsize=4096)
def _button(card: Card, prefix: str) -> SafeString:
    return format_html(
        '<button data-card="{card}" aria-pressed="false" id="{prefix}-{card}" class="card" '
        'aria-label="{name}" hx-preserve>{face}</button>',
        card=card,
        prefix=prefix,
        name=describe(card),
        face=face(card),
    )


@register.filter
def pairs(cards: Cards, mode: Mode) -> tuple[Pair, ...]:
    return mode.pattern.pairs(cards)


register.filter("third", third_card)
