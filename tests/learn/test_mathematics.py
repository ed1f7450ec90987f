"""Every number that the mathematics pages state is worked out again here, from the engine.

The exception is that no collection beats 20 cards, which is Pellegrino's theorem of 1971.
"""

from collections import Counter
from itertools import combinations, pairwise, product
from math import comb
from random import Random
from statistics import fmean

import pytest

from games.engine import MODES, deal, third_card
from games.learn.mathematics.activities import ACTIVITIES
from tests.support.pages import html

pytestmark = pytest.mark.once

NORMAL = MODES["normal"]
DECK = NORMAL.deck


def sets_in(cards):
    return list(NORMAL.pattern.find(tuple(cards)))


def sums(cards):
    return [sum(map(int, digits)) for digits in zip(*cards, strict=True)]


def grown(cards):
    """With every third card added, until there is no new one."""
    more = cards | {third_card(*pair) for pair in combinations(cards, 2)}
    return cards if more == cards else grown(more)


def play(cards, chance):
    """Each table of a game in which Sets are taken at random."""
    tables = [deal(NORMAL, cards)]
    while claims := tables[-1].valid_claims():
        tables.append(tables[-1].claim(chance.choice(claims)))
    return tables


@pytest.fixture
def read(client, db):
    return lambda slug: html(client.get(f"/learn/mathematics/{slug}/"))


def answers(page):
    return [form.attributes["data-answers"] for form in page.css(".puzzle")]


def rounding_like(number):
    """The range of answers that round to the same whole number."""
    return f"{round(number) - 0.5} {round(number) + 0.5}"


def explanation(page):
    return page.css_first("#explanation").text()


def test_the_overview_introduces_six_activities_that_lead_one_to_the_next(client, read):
    tiles = html(client.get("/learn/mathematics/")).css("a.tile")
    assert len(tiles) == 6
    assert all(tile.css_first("small").text() for tile in tiles)
    onward = [link for each in ACTIVITIES for link in read(each.slug).css("[rel=next]")]
    assert [a.attributes["href"] for a in onward] == [a.attributes["href"] for a in tiles[1:]]
    assert client.get("/learn/mathematics/overview/").status_code == 404
    assert "/learn/mathematics/" in client.get("/sitemap.xml").text


def test_counting(read):
    sets = sets_in(DECK)
    per_pair = Counter(frozenset(pair) for each in sets for pair in combinations(each, 2))
    assert len(per_pair) == comb(len(DECK), 2)
    [thirds] = set(per_pair.values())
    [per_card] = set(Counter(card for each in sets for card in each).values())
    page = read("counting")
    assert answers(page) == [str(n) for n in (len(DECK), thirds, per_card, len(sets))]
    assert f"{len(DECK)} × {per_card} ÷ 3 = {len(sets):,} Sets" in explanation(page)


def test_three_cards_are_a_set_exactly_when_they_add_up_to_zero(read):
    zero = [cards for cards in combinations(DECK, 3) if not any(n % 3 for n in sums(cards))]
    assert set(map(frozenset, zero)) == set(map(frozenset, sets_in(DECK)))
    totals = {1: set(), 2: set(), 3: set()}
    for digits in product(range(3), repeat=3):
        totals[len(set(digits))].add(sum(digits))
    assert totals == {1: {0, 3, 6}, 2: {1, 2, 4, 5}, 3: {3}}
    page = read("digits")
    assert answers(page) == ["0"]
    assert "0, 3 or 6" in explanation(page)
    assert "1, 2, 4 or 5" in explanation(page)


def test_the_key_shows_each_digit_with_a_card_that_has_it(read):
    for feature, figure in enumerate(read("digits").css(".digit-key figure")):
        digits = [face.attributes["data-face"][feature] for face in figure.css("[data-face]")]
        assert digits == figure.css_first(".hand").text(separator=" ").split() == list("012")


def test_planes(read):
    """Every card lies in as many planes as the first does, so those are enough to count."""
    first, *others = DECK
    starts = (pair for pair in combinations(others, 2) if third_card(*pair) != first)
    planes = {grown(frozenset([first, *pair])) for pair in starts}
    assert {len(plane) for plane in planes} == {9}
    [lines] = {len(sets_in(plane)) for plane in planes}
    [per_point] = {sum(first in line for line in sets_in(plane)) for plane in planes}
    page = read("plane")
    assert answers(page) == [str(per_point), str(lines)]
    assert f"its {lines} lines" in explanation(page)
    assert f"on {per_point} lines" in explanation(page)
    assert f"over {comb(len(DECK), 9) // 10**9} billion" in explanation(page)
    assert f"only {len(planes) * len(DECK) // 9:,} of them" in explanation(page)


def test_the_chance_that_a_fresh_board_has_no_set(read):
    """The tolerance is three standard errors."""
    chance = Random(1)
    boards = (tuple(chance.sample(DECK, 12)) for _ in range(30_000))
    share = fmean(not any(NORMAL.pattern.find(board)) for board in boards)
    assert 100 * share == pytest.approx(3.2, abs=0.3)
    page = read("chance")
    assert "About 3.2 in 100" in explanation(page)
    assert answers(page)[0] == rounding_like(100 * share)


def test_the_middle_of_a_game_has_fewer_sets_because_of_the_cards_that_stay(read):
    """The tolerance is about three standard errors. It covers 5 to 20 Sets taken."""
    chance = Random(2)
    without, stayed = [], []
    for _ in range(2000):
        tables = play(chance.sample(DECK, len(DECK)), chance)
        for before, after in pairwise(tables[4:21]):
            kept = [card for card in before.board if card in after.board]
            # The engine deals past 12 cards only when those hold no Set.
            if len(kept) <= 12:
                without.append(len(after.board) > 12)
            if len(kept) == 9:
                stayed.append(len(sets_in(kept)))
    assert 100 * fmean(without) == pytest.approx(7, abs=0.5)
    in_nine_fresh_cards = comb(9, 3) * len(sets_in(DECK)) / comb(len(DECK), 3)
    assert fmean(stayed) < 0.9 * in_nine_fresh_cards
    page = read("chance")
    assert answers(page)[1] == rounding_like(100 * fmean(without))
    assert f"about {round(100 * fmean(without))} in 100" in explanation(page)


def test_collections_of_sixteen_and_of_twenty_hold_no_set(read):
    page = read("collection")
    two_choices = [card for card in DECK if "2" not in card]
    assert not sets_in(two_choices)
    assert f"= {len(two_choices)} cards with no Set" in page.text()
    assert all(sets_in([*two_choices, card]) for card in DECK if card not in two_choices)
    largest = set(page.css_first("#show").attributes["data-cards"].split()) & set(DECK)
    assert not sets_in(largest)
    assert f"The most is {len(largest)} cards" in explanation(page)


def test_no_game_ends_with_three_cards_and_the_rest_name_a_hidden_one(read):
    page = read("last-card")
    [each] = {count for column in zip(*DECK, strict=True) for count in Counter(column).values()}
    [total] = set(sums(DECK))
    assert f"{each} zeros, {each} ones and {each} twos. That makes {total}," in explanation(page)
    chance = Random(3)
    endings = set()
    for _ in range(40):
        hidden, *cards = chance.sample(DECK, len(DECK))
        assert "".join(str(-n % 3) for n in sums(play(cards, chance)[-1].board)) == hidden
        endings.add(len(play([hidden, *cards], chance)[-1].board))
    assert {6, 9} <= endings
    assert 3 not in endings
    assert answers(page) == ["3"]
