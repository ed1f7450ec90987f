from django import template

from games.engine import Cards, Mode, third_card
from games.rendering import cards
from games.words.colours import colour_letters

register = template.Library()
register.filter("third", third_card)
register.simple_tag(cards.picture)
register.filter(cards.pictures)
register.filter(cards.buttons)
register.filter(cards.places)
register.filter(cards.card_names)
register.filter(colour_letters)


@register.inclusion_tag("cards/claim.html")
def claim(claimed: Cards, mode: Mode) -> dict[str, object]:
    """A claim as small cards."""
    return {"groups": cards.claim_groups(claimed, mode)}
