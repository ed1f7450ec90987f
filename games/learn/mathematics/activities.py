from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine import MODES, Cards

DECK = MODES["normal"].deck

# The most cards with no Set: all but 0000 of the solutions of a² + b² + c² = d², modulo 3.
LARGEST_COLLECTION = tuple(
    card for card in DECK[1:] if sum(digit != "0" for digit in card[:3]) % 3 == (card[3] != "0")
)


@dataclass(frozen=True)
class Activity:
    slug: str
    """Names its address, its template and its script."""
    title: Promise
    introduction: Promise
    cards: Cards
    """Its picture."""


ACTIVITIES = (
    Activity(
        "counting",
        _("How many Sets are there?"),
        _("Start with one card, and count your way up to every Set in the deck."),
        ("0000", "1000", "2000"),
    ),
    Activity(
        "digits",
        _("Cards as numbers"),
        _("Write each card as four digits. Then you can spot a Set just by adding."),
        ("0120", "1121", "2122"),
    ),
    Activity(
        "plane",
        _("A magic square of cards"),
        _("Grow three cards into a square that is full of Sets, and see its hidden geometry."),
        ("1200", "1211", "1222"),
    ),
    Activity(
        "chance",
        _("How often is there no Set?"),
        _("Deal thousands of boards to find out. Then see what changes in the middle of a game."),
        ("2011", "0102", "1120"),
    ),
    Activity(
        "collection",
        _("The most cards with no Set"),
        _("Collect as many cards as you can without making a Set. How far can you get?"),
        ("0212", "1212", "1012"),
    ),
    Activity(
        "last-card",
        _("The last card"),
        _("Find an ending that never happens. Then name a card that you have never seen."),
        ("2101", "1021", "0211"),
    ),
)
