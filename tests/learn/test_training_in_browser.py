"""Training, with fingers and with keys."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.learn.training import the_set, wrong_picks
from tests.support.tabs import SMALL_PHONE


def start(page):
    page.goto("/learn/")
    page.get_by_role("link", name="Training").click()
    page.get_by_role("button", name="Start training").click()


def board(page, number):
    expect(page.locator("#verdict")).to_contain_text(f"Board {number} of 12")
    return page.locator("#board").get_attribute("data-cards").split()


def card(page, code):
    return page.locator(f'#board [data-card="{code}"]')


def test_a_visitor_plays_a_round_on_a_phone(tab):
    page = tab(**SMALL_PHONE, reduced_motion="reduce").page
    start(page)
    board(page, 1)
    expect(page.locator("#show-set")).to_be_in_viewport(ratio=1)
    for number in range(1, 13):
        if number == 5:
            board(page, number)
            page.reload()
        for code in the_set(board(page, number)):
            # With fingers, a robot is quick enough to be taken for a double tap.
            card(page, code).click()
    expect(page.locator("#summary")).to_contain_text("12/12")
    expect(page.get_by_role("button", name="Next round")).to_be_in_viewport(ratio=1)
    page.go_back()
    page.go_back()
    expect(page.locator("h1")).to_have_text("How to play Set")


def test_keys_pick_cards_and_someone_who_is_stuck_is_shown_the_set(tab):
    page = tab(reduced_motion="reduce").page
    page.clock.install()
    start(page)
    cards = board(page, 1)
    for code in wrong_picks(cards)[0]:
        page.keyboard.press("qazwsx"[cards.index(code)])
    expect(page.locator("#verdict .wrong")).to_be_visible()
    expect(page.locator('#board [aria-pressed="true"]')).to_have_count(0)
    page.clock.fast_forward(20_000)
    expect(page.locator("#verdict")).to_contain_text("Stuck?")
    page.get_by_role("button", name="Show me the Set").press("Enter")
    expect(page.get_by_role("button", name="Continue")).to_be_focused()
    shown = page.locator(".card[data-shown]").evaluate_all("all => all.map(c => c.dataset.card)")
    assert shown == list(the_set(cards))
    assert not Axe().run(page).violations_count

    page.keyboard.press("Enter")
    cards = board(page, 2)
    for code in the_set(cards):
        card(page, code).press("Space")
    expect(card(page, board(page, 3)[cards.index(code)])).to_be_focused()


def test_a_page_that_comes_back_into_sight_gets_new_cards(tab):
    page = tab().page
    start(page)
    cards = board(page, 1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#board")).not_to_have_attribute("data-cards", " ".join(cards))
    assert len(board(page, 1)) == 6
