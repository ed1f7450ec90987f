from django import template

from games.engine import third_card
from games.push import cards, fragments

register = template.Library()
register.filter("third", third_card)
register.simple_tag(cards.picture)
register.simple_tag(cards.claim)
register.simple_tag(fragments.table)
register.simple_tag(fragments.found)
register.simple_tag(fragments.points)
register.simple_tag(fragments.log_entry)
