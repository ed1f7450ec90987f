"""Each activity, tried as a reader would. The engine says what they should see."""

from itertools import combinations, count, pairwise, permutations
from random import Random

import pytest
from playwright.sync_api import expect

from games.engine import MODES, deal, describe, third_card
from tests.support.tabs import PHONE

NORMAL = MODES["normal"]
# Park and Miller's generator, so that every run deals the same cards.
SEEDED = "let seed = 2024; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"
PLAY_FIRST_SETS = """async (decks) => {
    const rules = await import("/static/js/mathematics/dealing.js");
    const { DECK, cardOf, codeOf, playGame, third } = rules;
    Math.random = () => 0;
    const thirds = DECK.flatMap((a) => DECK.filter((b) => b !== a).map((b) => third(a, b)));
    const games = decks.map((deck) => playGame(deck.map(cardOf)));
    return [thirds.map(codeOf), games.map((game) => ({ ...game, left: game.left.map(codeOf) }))];
}"""
CARD_NAMED = {describe(card): card for card in NORMAL.deck}


@pytest.fixture
def visit(tab):
    page = tab().page
    page.add_init_script(SEEDED)

    def go(slug):
        page.goto(f"/learn/mathematics/{slug}/")
        return page

    return go


def cards_in(page, selector):
    names = page.locator(f"{selector} .card[aria-label]").evaluate_all(
        "cards => cards.map((card) => card.getAttribute('aria-label'))"
    )
    return tuple(CARD_NAMED[name] for name in names)


def pick(page, *cards):
    for card in cards:
        page.locator(f'.mathematics button[data-card="{card}"]').dispatch_event("click")


def answer(page, place, text):
    form = page.locator(".puzzle").nth(place)
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    return form.get_by_role("status")


def test_counting_by_keyboard_and_answering_opens_the_explanation(visit):
    page = visit("counting")
    page.locator("#deck button").first.focus()
    for key in ("Enter", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert cards_in(page, "#hand") == ("0000", "0101", third_card("0000", "0101"))
    expect(page.locator("#news")).to_contain_text("Sets so far: 1. Unused cards: 78.")
    for wrong in ("3240", "lots", " "):
        expect(answer(page, 3, wrong)).to_contain_text("Not yet.")
    for place, text in enumerate(("81", "1", "40", "1,080")):
        expect(page.locator("#explanation .callout")).to_be_hidden()
        expect(answer(page, place, text)).to_have_text("That’s right!")
    expect(page.locator("#explanation .callout")).to_be_visible()


def test_the_addition_tells_sets_from_other_cards(visit):
    page = visit("digits")
    cards = cards_in(page, "#cards")
    other = next(three for three in combinations(cards, 3) if NORMAL.pattern.flaw(three))
    pick(page, *other)
    sums = [sum(map(int, digits)) for digits in zip(*other, strict=True)]
    expect(page.locator("#sums td")).to_have_text([str(each) for each in sums])
    expect(page.locator("#news")).to_contain_text("Not a Set.")
    page.click("#show")
    assert NORMAL.pattern.flaw(cards_in(page, "#addition")) is None
    expect(page.locator("#news")).to_have_text("A Set. Remainders: 0 0 0 0.")


def test_three_cards_grow_into_a_square_whose_lines_are_its_sets(visit):
    page = visit("plane")
    first, second, _ = cards_in(page, "#cards")
    pick(page, first, second, second, first)
    expect(page.locator("#news")).to_contain_text("already")
    for _ in range(11):
        page.locator("#show").dispatch_event("click")
    expect(page.locator("#news")).to_contain_text("every Set")
    expect(page.locator("#lines svg")).to_have_count(12)
    square = cards_in(page, "#cards")
    for places in combinations(range(9), 3):
        is_line = sum(places) % 3 == sum(place // 3 for place in places) % 3 == 0
        assert is_line == (NORMAL.pattern.flaw(tuple(square[place] for place in places)) is None)


def test_dealing_finds_the_chances_that_the_page_states(visit):
    """Each tolerance is about three standard errors of 5,000 trials."""
    page = visit("chance")
    sets = list(NORMAL.pattern.find(cards_in(page, "#cards")))
    expect(page.locator("#news")).to_have_text(f"Sets on this board: {len(sets)}.")
    page.locator("#deal-many").dblclick()
    page.click("#play")
    expect(page.locator("#games")).to_contain_text("Games played: 5,000.", timeout=30_000)
    expect(page.locator("#dealt")).to_have_text("5,001")
    middle = page.locator("#shares span").nth(1).inner_text()
    assert float(page.inner_text("#share").rstrip("%")) == pytest.approx(3.2, abs=0.8)
    assert float(middle.rstrip("%")) == pytest.approx(7, abs=1.1)


def played_by_the_engine(deck):
    """What `playGame` should return, if it always takes the Set that was dealt first."""
    table, boards, kept = deal(NORMAL, deck), [], 0
    for taken in count():
        board = sorted(table.board, key=deck.index)
        if kept <= 12 <= len(board):  # The engine has already dealt more if these 12 hold no Set.
            boards.append({"taken": taken, "hasSet": any(NORMAL.pattern.find(tuple(board[:12])))})
        if not (claims := table.valid_claims()):
            break
        table = table.claim(min(claims, key=lambda cards: sorted(map(deck.index, cards))))
        kept = len(board) - 3
    return {"left": board, "boards": boards}


def test_the_pages_own_quick_rules_agree_with_the_engine(visit):
    decks = [tuple(Random(seed).sample(NORMAL.deck, 81)) for seed in range(60)]
    thirds, games = visit("counting").evaluate(PLAY_FIRST_SETS, [list(deck) for deck in decks])
    assert thirds == [third_card(*pair) for pair in permutations(NORMAL.deck, 2)]
    assert games == [played_by_the_engine(deck) for deck in decks]
    # Some game had 15 cards or more, and still more than 12 after a Set was taken.
    assert any(b["taken"] - a["taken"] > 1 for g in games for a, b in pairwise(g["boards"]))


def test_a_collection_refuses_a_set_and_can_reach_twenty(visit):
    page = visit("collection")
    pick(page, "0000", "1111", "2222")
    expect(page.locator("#news")).to_contain_text("That would make a Set")
    pick(page, "0000", "2222")
    expect(page.locator("#news")).to_have_text("Collected: 2. Cards you could add: 78.")
    page.click("#explanation summary")
    page.click("#show")
    expect(page.locator('#deck [aria-pressed="true"]')).to_have_count(20)
    expect(page.locator('#deck [aria-disabled="true"]')).to_have_count(61)
    expect(page.locator("#best")).to_have_text("Your best so far: 2")


def test_no_game_leaves_three_cards_and_the_hidden_card_can_be_named(visit):
    page = visit("last-card")
    page.click("#play-many")
    expect(page.locator("#news")).to_contain_text("Games played: 5,000.", timeout=30_000)
    counts = page.locator("#endings td").all_inner_texts()
    assert [count == "0" for count in counts] == [False, True, False, False, False]
    page.get_by_role("button", name="Turn it over").click()
    expect(page.locator("#outcome")).to_contain_text("It was")
    page.click("#again")
    left = cards_in(page, "#addition")
    assert not list(NORMAL.pattern.find(left))
    for feature, digits in enumerate(zip(*left, strict=True)):
        page.check(f'[name=feature-{feature}][value="{-sum(map(int, digits)) % 3}"]', force=True)
    page.get_by_role("button", name="Turn it over").click()
    expect(page.locator("#outcome")).to_have_text("That’s right!")


def test_on_a_phone_the_whole_deck_s_cards_are_wide_enough_for_a_finger(tab):
    page = tab(**PHONE).page
    page.goto("/learn/mathematics/collection/")
    assert page.locator("#deck .card").last.bounding_box()["width"] >= 40
