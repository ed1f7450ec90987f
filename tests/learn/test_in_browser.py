"""The tutorial, from the home page to a first game."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.tabs import SMALL_PHONE


def tap(page, *places):
    for place in places:
        page.locator("#exercise .card").nth(place).tap()


def expect_the_ways_to_play_in_view(page):
    for control in (
        page.get_by_role("button", name="Play solo", exact=True),
        page.get_by_role("button", name="Sprint", exact=True),
        page.get_by_role("button", name="Play the computer", exact=True),
        page.get_by_role("button", name="Play with friends", exact=True),
        page.get_by_role("link", name="Daily puzzle"),
        page.get_by_label("Room code or link"),
    ):
        expect(control).to_be_in_viewport(ratio=1)


def test_a_newcomer_on_a_phone_goes_through_the_tutorial_to_a_first_game(tab):
    newcomer = tab(**SMALL_PHONE)
    page = newcomer.page
    page.goto("/")
    tap(page, 0, 4, 3)
    expect(page.locator("#exercise-verdict")).to_contain_text("two have one symbol")
    expect(page.locator('#exercise [aria-pressed="true"]')).to_have_count(0)
    expect_the_ways_to_play_in_view(page)
    tap(page, 0, 4, 5)
    expect(page.locator("#exercise-verdict")).to_have_text("That’s a Set!")
    page.get_by_role("link", name="Learn to play").tap()

    solutions = [(0, 2, 4), (0, 2, 3), (0, 2, 4), (0, 4, 5), (0, 2, 4), (0, 5, 7, 1, 3, 8, 2, 4, 6)]
    for number, places in enumerate(solutions, 1):
        page.wait_for_url("**/tutorial/" + (f"?step={number}" if number > 1 else ""))
        onward = page.get_by_role("link", name="Next")
        expect(onward).to_be_hidden()
        tap(page, *places)
        expect(onward).to_be_in_viewport(ratio=1)
        onward.tap()
    page.get_by_role("button", name="Play a game").tap()
    newcomer.wait_until_connected()
    newcomer.wait_for_status("playing")
    newcomer.claim_any()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_hints_lead_a_keyboard_through_a_step(tab, theme):
    page = tab(color_scheme=theme, reduced_motion="reduce").page
    page.goto("/learn/tutorial/?step=5")
    for _ in range(3):
        assert not Axe().run(page).violations_count
        page.get_by_role("button", name="Hint").press("Enter")
        expect(page.locator(":focus")).to_have_accessible_description("This card is part of a Set.")
        page.keyboard.press("Space")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Find three Sets.")
    page.go_back()
    page.reload()
    expect(page.locator("h1")).to_have_text("Now check the shading too.")


def test_someone_who_is_stuck_is_shown_a_card(tab):
    page = tab(**SMALL_PHONE).page
    page.clock.install()
    page.goto("/learn/tutorial/?step=3")
    tap(page, 0, 1, 2)
    expect(page.locator('#exercise [data-fits="false"] small')).to_have_text("Shape")
    expect(page.locator("[data-hinted]")).to_have_count(0)
    tap(page, 0, 1, 3)
    expect(page.locator("[data-hinted]")).to_have_count(1)
    page.clock.fast_forward(15_000)
    expect(page.locator("[data-hinted]")).to_have_count(2)


def test_a_reader_picks_three_cards_and_gets_the_verdict(tab):
    page = tab().page
    page.goto("/learn/")
    for card in ("0001", "0000", "1111", "2222"):
        page.locator(f'#picker [value="{card}"]').check()
    expect(page.locator("#picked .outcome")).to_have_text("A Set.")


def test_on_a_phone_answers_and_verdicts_come_into_view_and_cover_no_card(tab):
    reader = tab(**SMALL_PHONE)
    page = reader.page
    page.goto("/learn/strategy/")
    reader.press("Start “find the third card”")
    expect(page.locator(".options")).to_be_in_viewport(ratio=1)
    expect(page.locator(".asked")).to_be_in_viewport(ratio=1)

    page.goto("/learn/")
    for card in ("0000", "1111", "2222"):
        page.locator(f'#picker [value="{card}"]').check()
    expect(page.locator("#picked .features")).to_be_in_viewport(ratio=1)
    deck, verdict = (page.locator(each).bounding_box() for each in ("#picker", "#picked"))
    assert deck["y"] + deck["height"] <= verdict["y"]
