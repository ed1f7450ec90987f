"""Checks a deck that a host has chosen."""

from django.utils.translation import gettext as _

from accounts.refusals import invalid
from games.engine import Cards, Mode, deal


def clean_deck(mode: Mode, deck: object) -> Cards:
    """Any part of the mode's deck will do, so long as there is something to find in it."""
    words = {"mode": _(mode.name), "example": mode.deck[0], "pattern": mode.pattern.name}
    if not isinstance(deck, list | tuple):
        detail = _("A deck is a list of card codes, such as “%(example)s”.")
        raise invalid("bad_deck", detail % words)
    if not mode.pattern.size <= len(deck) <= len(mode.deck):
        detail = _("A deck for %(mode)s has from %(least)d to %(most)d cards, not %(length)d.")
        lengths = {"least": mode.pattern.size, "most": len(mode.deck), "length": len(deck)}
        raise invalid("bad_deck", detail % (words | lengths))
    for place, card in enumerate(deck, start=1):
        if card not in mode.deck:
            detail = _(
                "Card %(place)d of the deck isn’t a card in %(mode)s. "
                "Card codes are strings, such as “%(example)s”."
            )
            raise invalid("bad_deck", detail % (words | {"place": place}))
        if card in deck[: place - 1]:
            detail = _("The card “%(card)s” is in the deck more than once.")
            raise invalid("bad_deck", detail % {"card": card})
    if deal(mode, deck).is_over:
        # Translators: The pattern is Set, UltraSet, 4Set or GhostSet, which is not translated.
        raise invalid("bad_deck", _("There is no %(pattern)s in that deck.") % words)
    return tuple(deck)
