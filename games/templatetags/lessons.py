from django import template

from games.engine import MODES, Cards
from games.words.colours import colours_of
from games.words.features import compare

register = template.Library()


@register.inclusion_tag("lessons/verdict.html", takes_context=True)
def verdict(context: template.Context, cards: str | Cards, caption: str = "") -> dict[str, object]:
    """Three cards, and what the engine makes of each of their features."""
    cards = tuple(cards.split()) if isinstance(cards, str) else cards
    return {
        "cards": cards,
        "caption": caption,
        "is_set": MODES["normal"].pattern.flaw(cards) is None,
        "features": compare(cards, colours_of(context.get("user"))),
    }
