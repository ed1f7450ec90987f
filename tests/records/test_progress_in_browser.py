import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.records.solo_history import store_times
from tests.support.tabs import PHONE


@pytest.fixture
def history(site, person):
    """A profile's address, and its games'. The third of the five took 1:05.3."""
    name = person(site).name

    def store():
        user = User.objects.named(name).get()
        games = store_times(user, [90_000, 80_000, 65_300, 85_000, 70_000])
        return user.get_absolute_url(), [game.get_absolute_url() for game in games]

    return site.orm(store)


def third_dot(page):
    """It is the lowest corner of the line of personal bests, half way along."""
    page.locator(".plot").scroll_into_view_if_needed()
    return page.evaluate("""() => {
        const line = document.querySelector("#times-chart .best");
        const { y } = line.getPointAtLength(line.getTotalLength());
        const onScreen = new DOMPoint(5000, y).matrixTransform(line.getScreenCTM());
        return [onScreen.x, onScreen.y];
    }""")


def test_a_dot_opens_its_game_by_mouse_and_by_keyboard(tab, history):
    profile, games = history
    page = tab().page
    page.goto(profile)
    with page.expect_response(re.compile("period=all")):
        page.get_by_label("Period").select_option("all")
    expect(page).to_have_url(re.compile("period=all"))
    x, y = third_dot(page)
    page.mouse.click(x, y - 120)
    expect(page.locator(".for-game")).to_contain_text(re.compile(r"Game 3\s+1:05.3"))
    page.mouse.click(x, y)
    expect(page).to_have_url(games[2])

    page.goto(profile)
    page.locator(".for-game a").focus()
    for key in ("Tab", "Home", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile("Game 2, 1:20.0")
    )
    page.keyboard.press("Tab")
    expect(page.get_by_text("Show as a table")).to_be_focused()
    for key in ("Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(games[1])


def test_a_tap_near_a_dot_opens_its_game(tab, history):
    profile, games = history
    page = tab(**PHONE).page
    page.goto(profile)
    x, y = third_dot(page)
    page.touchscreen.tap(x + 10, y - 10)
    expect(page).to_have_url(games[2])
