"""Boards for the projector and for worksheets."""

import re
from itertools import combinations
from random import Random

import pytest

from games.engine import MODES
from games.engine.puzzles import draw_board
from games.learn.classroom.boards import make_board
from tests.support.pages import text

pytestmark = pytest.mark.django_db
PROJECTOR, WORKSHEET = "/learn/classroom/projector/", "/learn/classroom/worksheet/"


def sets_among(cards):
    """By the rule itself, as numbers on the cards."""
    return [
        places
        for places in combinations(range(1, len(cards) + 1), 3)
        if all(len({cards[place - 1][feature] for place in places}) != 2 for feature in range(4))
    ]


@pytest.mark.parametrize(("mode", "size"), [("normal", 12), ("junior", 9)])
def test_a_board_holds_exactly_the_chosen_number_of_sets_and_lists_them_all(mode, size):
    for sets in range(1, 7):
        for seed in range(1, 6):
            board = make_board(1, mode=mode, sets=sets, seed=seed)
            assert len(set(board.cards) & set(MODES[mode].deck)) == size
            assert [answer.places for answer in board.answers] == sets_among(board.cards)
            assert len(board.answers) == sets


def test_the_search_for_an_impossible_board_ends():
    with pytest.raises(ValueError, match="too rare"):
        draw_board(MODES["normal"], size=3, sets=2, chance=Random(1))


def test_an_address_that_a_teacher_has_kept_still_gives_the_board_that_they_printed():
    printed = "0212 0000 2210 0110 0011 1201 2212 0120 2121 1210 0121 1211"
    assert make_board(2, mode="normal", sets=4, seed=123).cards == tuple(printed.split())


def test_a_reprint_and_the_projector_show_a_worksheet_s_own_boards(client):
    address = client.get(WORKSHEET, {"mode": "junior", "sets": 3, "pages": 2}).url
    boards = client.get(address).context["boards"]
    assert len({board.cards for board in boards}) == 8
    assert client.get(address).context["boards"] == boards
    projected = client.get(address.replace(WORKSHEET, PROJECTOR) + "&board=7")
    assert projected.context["board"] == boards[6]


def test_a_worksheet_names_each_card_s_colour_and_its_answers_are_right(client):
    page = client.get(WORKSHEET, {"sets": 5, "seed": 9})
    boards = page.context["boards"]
    colours = [("red", "green", "purple")[int(card[1])] for each in boards for card in each.cards]
    assert re.findall(r"</b> <span>(\w+)</span>", page.text) == colours
    printed = re.findall(r"<li>(\d+) – (\d+) – (\d+)</li>", page.text)
    right = [places for each in boards for places in sets_among(each.cards)]
    assert [tuple(map(int, line)) for line in printed] == right


def test_a_sheet_s_number_is_not_enough_to_look_up_its_answers(client):
    page = text(client.get(WORKSHEET, {"seed": 654321}))
    assert "Worksheet 321" in page
    assert "654" not in page


@pytest.mark.parametrize(
    ("path", "query", "saying"),
    [
        (PROJECTOR, "sets=7", "1 to 6 Sets"),
        (PROJECTOR, "sets=0", "1 to 6 Sets"),
        (PROJECTOR, "mode=ultraset", "junior"),
        (PROJECTOR, "seed=1&board=1000", "no such board"),
        (WORKSHEET, "seed=-1", "no such board"),
        (WORKSHEET, "pages=4", "1 to 3 pages"),
    ],
)
def test_a_wrong_address_says_what_is_wrong(client, path, query, saying):
    page = client.get(f"{path}?{query}")
    assert page.status_code == 400
    assert saying in page.text
