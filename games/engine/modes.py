"""The modes. Each is data: a pattern, a deck, a board size and a twist."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from games.engine.cards import Cards, make_deck
from games.engine.patterns import SET, ULTRASET, Pattern


@dataclass(frozen=True)
class Twist:
    """How a mode departs from plain play.

    `chain` is how many cards each claim after the first takes from the claim before it.
    """

    chain: int = 0


@dataclass(frozen=True)
class Mode:
    key: str
    name: str
    rule: str
    pattern: Pattern
    deck: Cards = field(repr=False)
    board_size: int = 12
    twist: Twist = Twist()


STANDARD_DECK = make_deck(3, 3, 3, 3)
JUNIOR_DECK = make_deck(3, 3, 3, 1)

_MODES = (
    Mode(
        key="normal",
        name="Normal",
        rule="Find three cards where each feature is all the same or all different.",
        pattern=SET,
        deck=STANDARD_DECK,
    ),
    Mode(
        key="junior",
        name="Set Junior",
        rule="A short, gentle game with only the 27 solid cards.",
        pattern=SET,
        deck=JUNIOR_DECK,
    ),
    Mode(
        key="ultraset",
        name="UltraSet",
        rule="Find two pairs that the same third card would turn into Sets.",
        pattern=ULTRASET,
        deck=STANDARD_DECK,
    ),
    Mode(
        key="chain",
        name="Set Chain",
        rule="Every Set after the first takes exactly one card from the Set before it.",
        pattern=SET,
        deck=STANDARD_DECK,
        twist=Twist(chain=1),
    ),
)

MODES: Mapping[str, Mode] = MappingProxyType({mode.key: mode for mode in _MODES})
