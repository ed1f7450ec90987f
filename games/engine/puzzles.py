"""Draws a board that holds a chosen number of Sets."""

from random import Random

from games.engine.cards import Cards
from games.engine.modes import Mode

# The rarest board that the site asks for comes about once in 50 draws. The chance of missing it
# this many times is below one in 10**30.
MAX_DRAWS = 5000


def draw_board(mode: Mode, *, size: int, sets: int, chance: Random) -> Cards:
    """Every such board is equally likely."""
    for _ in range(MAX_DRAWS):
        cards = tuple(chance.sample(mode.deck, size))
        if len(list(mode.pattern.find(cards))) == sets:
            return cards
    raise ValueError(f"Boards of {size} cards with {sets} Sets are too rare to draw.")
