"""Finds an earlier table from a record of the moves, with no dealing or judging."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.modes import Mode
from games.engine.table import Table


class Step(NamedTuple):
    """A move, and how many cards were undealt when it was made."""

    cards: Cards
    cards_left: int


def table_before(mode: Mode, deck: Cards, steps: Sequence[Step]) -> Table:
    """The table on which the last of these moves was made, with its cards in dealing order."""
    *earlier, last = steps
    dealt = len(deck) - last.cards_left
    if mode.twist.find_all:
        # Each board is dealt whole, so the moves made on it have one count of cards left.
        before = [step.cards_left for step in earlier if step.cards_left > last.cards_left]
        first = len(deck) - min(before, default=len(deck))
        found = tuple(step.cards for step in earlier[len(before) :])
        return Table(mode, deck[dealt:], deck[first:dealt], found=found)
    taken = {card for step in earlier for card in step.cards}
    board = tuple(card for card in deck[:dealt] if card not in taken)
    previous = earlier[-1].cards if earlier and mode.twist.chain else ()
    return Table(mode, deck[dealt:], board, previous)
