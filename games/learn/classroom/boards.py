"""A seed stands for a numbered series of boards, so nothing has to be stored."""

from random import Random
from typing import NamedTuple

from games.engine import MODES, Cards
from games.engine.puzzles import draw_board

# Twelve of Set Junior's 27 cards hold nearly nine Sets on average, which is too many to call out.
BOARD_SIZES = {"normal": 12, "junior": 9}
MAX_SETS = 6
LAST_SEED = 999_999
LAST_BOARD = 999
BOARDS_A_PAGE = 4
MAX_PAGES = 3


class Answer(NamedTuple):
    places: tuple[int, ...]
    """The numbers on its cards, which count from 1."""
    cards: Cards


class Board(NamedTuple):
    number: int
    cards: Cards
    answers: list[Answer]


def make_board(number: int, *, mode: str, sets: int, seed: int) -> Board:
    """Teachers keep these addresses and sheets, so the same arguments must give the same board."""
    chance = Random(f"{mode} {sets} {seed} {number}")  # noqa: S311
    cards = draw_board(MODES[mode], size=BOARD_SIZES[mode], sets=sets, chance=chance)
    answers = [
        Answer(tuple(cards.index(card) + 1 for card in found), found)
        for found in MODES[mode].pattern.find(cards)
    ]
    return Board(number, cards, sorted(answers))
