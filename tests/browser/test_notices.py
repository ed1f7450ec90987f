from playwright.sync_api import expect

from tests.support.tabs import SMALL_PHONE


def test_an_invitation_keeps_off_the_board_and_asks_before_it_ends_a_game(site, tab, person):
    sender, recipient = person(site), person(site)
    code = recipient.open_room(sender)
    recipient.start(code)
    player = tab(recipient, **SMALL_PHONE).enter(code)
    page = player.page
    player.select(card := player.board[0])
    board, focused = page.locator("#table").bounding_box(), page.locator(":focus").element_handle()

    host = tab(sender).enter(new_code := sender.open_room())
    host.page.locator(".invitees").get_by_role("button", name=recipient.name).click()
    notice = page.locator("#tray .notice")
    expect(notice).to_contain_text(f"{sender.name} invites you to play.")
    assert page.locator("#table").bounding_box() == board
    assert notice.bounding_box()["y"] >= board["y"] + board["height"]
    assert focused.evaluate("element => element === document.activeElement")
    assert player.selection == {card}

    player.press("Accept")
    player.press("Leave anyway")
    page.wait_for_url(f"**/rooms/{new_code}/")
    expect(host.page.locator("#tray")).to_contain_text(f"{recipient.name} has accepted")
