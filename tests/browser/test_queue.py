from playwright.sync_api import expect

from tests.support.tabs import PHONE


def test_two_strangers_find_each_other_while_one_plays_solo(tab):
    phone, laptop = tab(**PHONE), tab()
    for each in (phone, laptop):
        each.page.goto("/queue/?mode=junior")
    phone.press("Find an opponent")
    phone.press("Play solo")
    phone.wait_for_status("playing")
    expect(phone.page.locator("#tray")).to_contain_text("Looking for an opponent")
    board = phone.page.locator("#board").bounding_box()

    laptop.press("Find an opponent")
    for each in (phone, laptop):
        expect(each.page).to_have_title("Opponent found!")
    notice = phone.page.locator(".search-notice").bounding_box()
    assert phone.page.locator("#board").bounding_box() == board
    assert notice["y"] >= board["y"] + board["height"]

    laptop.press("Accept")
    expect(laptop.page.get_by_text("Waiting for your opponent…")).to_be_visible()
    phone.press("Decline")
    expect(laptop.page.get_by_text("you’re first in the queue")).to_be_visible()

    phone.page.goto("/")
    phone.choose_mode("junior")
    phone.page.get_by_role("button", name="Find an opponent").click()
    for each in (phone, laptop):
        each.press("Accept")
    expect(laptop.page.locator("#board [data-card]").first).to_be_visible()
    expect(phone.page).to_have_url(laptop.page.url)
