"""A laptop and a phone play a race, a game with a handicap, and a game together."""

import pytest
from playwright.sync_api import expect

from games.models import Room
from tests.support import playing
from tests.support.racing import short_deck
from tests.support.tabs import PHONE


@pytest.fixture
def pair(site, person, tab):
    host, friend = person(site), person(site)
    code = host.open_room(friend)
    return tab(host).enter(code).open_settings(), tab(friend, **PHONE).enter(code)


def choose(tab, name):
    tab.press(name)
    expect(tab.page.get_by_role("button", name=name, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def deal(site, *tabs):
    code = tabs[0].code
    site.orm(lambda: playing.start(Room.objects.get(code=code), short_deck(2), only=True))
    for each in tabs:
        each.wait_for_status("playing")


def test_a_race(site, pair):
    laptop, phone = pair
    choose(laptop, "Race")
    choose(laptop, "10 min")
    deal(site, laptop, phone)
    expect(phone.page.get_by_role("timer", name="Time left")).to_contain_text("9:")
    board, felt = phone.board, phone.page.locator("#felt").bounding_box()

    laptop.claim_any()
    laptop.claim_any()

    expect(phone.page.locator("#scoreboard [data-mine]")).to_have_attribute("data-place", "2")
    assert (phone.board, phone.page.locator("#felt").bounding_box()) == (board, felt)
    expect(laptop.page.locator("#watch")).to_contain_text("You cleared the deck")
    laptop.page.get_by_label("Whose board to watch").select_option(label=phone.name)
    expect(laptop.page.locator("#board [data-card]")).to_have_count(6)
    phone.claim_any()
    expect(laptop.page.locator("#board [data-card]")).to_have_count(3)
    phone.claim_any()
    expect(phone.page.locator("#results h2")).to_have_text(f"{laptop.name} wins!")

    name = phone.name
    laptop.page.get_by_role("link", name="Review the game").click()
    laptop.page.wait_for_url("**/games/**")
    laptop.page.get_by_label("Whose board").select_option(label=f"2. {name}")
    expect(laptop.page.locator("#position")).to_contain_text(f"{name} found this")
    laptop.page.get_by_label("Next position").click()
    expect(laptop.page.locator("#position h2")).to_contain_text("Move 2")
    expect(laptop.page.locator("#position")).to_contain_text(f"{name} found this")


def test_a_game_with_handicaps(site, pair):
    laptop, phone = pair
    laptop.press("Handicaps…")
    laptop.page.locator("#hands").get_by_label(phone.name).select_option("quick_hints")
    expect(phone.page.locator("#scoreboard")).to_contain_text("Quick hints")
    laptop.page.locator("#hands").get_by_label(laptop.name).select_option("long_rest")
    expect(phone.page.locator("#scoreboard")).to_contain_text("Long rest")
    deal(site, laptop, phone)

    laptop.claim_any()
    expect(laptop.page.locator("#rest")).to_be_visible()
    expect(phone.page.locator("[data-hinted]")).to_have_count(3)
    expect(laptop.page.locator("[data-hinted]")).to_have_count(0)
    phone.select(*phone.cards("[data-hinted]"))
    expect(laptop.page.locator("#results")).to_contain_text("With a handicap")


def test_a_game_together(site, pair):
    laptop, phone = pair
    choose(laptop, "Together")
    deal(site, laptop, phone)
    phone.claim_any()
    expect(phone.page.locator("#together")).to_have_text("1 Set together")
    laptop.wait_for_moves(1)
    expect(laptop.page.locator("[data-guarded]")).to_have_count(0)
    laptop.claim_any()
    expect(phone.page.locator("#results h2")).to_have_text("Cleared together!")
    expect(phone.page.locator("#results .ranking")).to_have_count(0)

    deal(site, laptop, phone)
    expect(phone.page.locator("#together")).to_contain_text("To beat: 0:")


def test_a_streamer_hides_the_code_and_a_stranger_sees_the_board(site, tab, stacked_game, person):
    code, host, friend = stacked_game()
    screen = tab().page
    screen.goto(f"/rooms/{code}/screen/")
    expect(screen.locator(".screen")).to_have_attribute("data-connection", "up")
    friend.connect(code).claim_any()
    expect(screen.locator(".last-claim")).to_contain_text(friend.name)
    expect(screen.locator("#screen-board .cards .card").last).to_be_in_viewport(ratio=1)
    host.post(f"rooms/{code}/end/")
    expect(screen.locator(".way-in .code")).to_be_visible()
    expect(screen.get_by_role("button", name="Start game")).to_be_hidden()
    screen.get_by_role("switch", name="Hide the code").click()
    screen.reload()
    expect(screen.locator(".way-in")).to_be_hidden()
