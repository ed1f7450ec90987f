"""Makes a board whose only Set is of a given kind."""

from itertools import product
from random import Random

from games.core.actions.insights import KINDS, kinds_of
from games.engine import MODES, Cards, third_card

NORMAL = MODES["normal"]

# One Set for each choice of features that differ. Each choice is dealt equally often, unlike in a
# shuffled deck, because the rare Sets with few differences best tell the kinds apart.
SAMPLES = [
    ("0000", second, third_card("0000", second))
    for second in map("".join, product("01", repeat=4))
    if "1" in second
]
SAMPLES_OF = [[cards for cards in SAMPLES if kind in kinds_of(cards)] for kind in range(KINDS)]


def make_set(kind: int, chance: Random) -> Cards:
    """A sample, with the three values of each feature shuffled."""
    values = [chance.sample("012", 3) for _ in range(4)]
    return tuple(
        "".join(values[feature][int(digit)] for feature, digit in enumerate(card))
        for card in chance.choice(SAMPLES_OF[kind])
    )


def make_board(kind: int, size: int, chance: Random) -> Cards:
    """Adds cards that complete no other Set. If those run out, it starts again."""
    board: list[str] = []
    while len(board) < size:
        board = list(make_set(kind, chance))
        barred = set(board)
        for card in chance.sample(NORMAL.deck, len(NORMAL.deck)):
            if len(board) < size and card not in barred:
                barred.update(third_card(card, other) for other in board)
                board.append(card)
    return tuple(chance.sample(board, size))


def only_set(board: Cards) -> Cards:
    return tuple(sorted(next(NORMAL.pattern.find(board))))
