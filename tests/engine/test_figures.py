"""Known facts about the game.

The shares are from Henrik Warne's ten million simulated games:
https://henrikwarne.com/2011/09/30/10-million-set-games-random-sets/
"""

import math
import random
from itertools import product

import pytest

from games.engine import MODES, Table, deal

NORMAL = MODES["normal"]
GAMES = 8000

# The points of an elliptic quadric, which is a largest cap in four dimensions.
CAP = [
    f"{a}{b}{c}{d}"
    for a, b, c, d in product(range(3), repeat=4)
    if (a * a + b * b + c * d) % 3 == 0 and any((a, b, c, d))
]


@pytest.mark.parametrize(("key", "count"), [("normal", 1080), ("ultraset", 63_180)])
def test_claims_in_the_whole_deck(key, count):
    mode = MODES[key]
    claims = Table(mode, deck=(), board=mode.deck).valid_claims()
    assert len(claims) == len(set(map(frozenset, claims))) == count


def test_twenty_cards_can_hold_no_set():
    table = deal(NORMAL, CAP)
    assert len(table.board) == 20
    assert table.is_over


def test_any_card_added_to_those_twenty_makes_a_set():
    others = [card for card in NORMAL.deck if card not in CAP]
    for index in range(len(others)):
        table = deal(NORMAL, CAP + others[index:])
        assert len(table.board) == 21
        assert table.valid_claims()


@pytest.fixture(scope="module")
def board_sizes():
    """The sizes that the board went through, in each of many random games."""
    chance = random.Random(1974)
    games = []
    for _ in range(GAMES):
        table = deal(NORMAL, chance.sample(NORMAL.deck, 81))
        sizes = [len(table.board)]
        while claims := table.valid_claims():
            table = table.claim(chance.choice(claims))
            sizes.append(len(table.board))
        games.append(sizes)
    return games


@pytest.mark.parametrize(
    ("share", "happened"),
    [
        pytest.param(0.0324, lambda sizes: sizes[0] > 12, id="opens without a Set"),
        pytest.param(0.0122, lambda sizes: sizes[-1] == 0, id="clears the table"),
        pytest.param(0.314, lambda sizes: max(sizes) == 12, id="never needs 15 cards"),
    ],
)
def test_share_of_games(board_sizes, share, happened):
    three_standard_errors = 3 * math.sqrt(share * (1 - share) / GAMES)
    measured = sum(map(happened, board_sizes)) / GAMES
    assert measured == pytest.approx(share, abs=three_standard_errors)
