from playwright.sync_api import expect

from tests.support.tabs import PHONE


def test_two_strangers_become_friends_without_a_reload(site, tab, person):
    asker, asked = person(site).sign_up(), person(site).sign_up()
    laptop, phone = tab(asker), tab(asked, **PHONE)
    phone.page.goto("/about/")
    laptop.page.clock.install()
    laptop.page.goto(f"/players/{asked.name}/")
    laptop.press("Add friend")
    expect(laptop.page.locator("#friendship")).to_have_text("Withdraw friend request")
    laptop.page.goto("/")
    expect(laptop.page.locator("#online-friends")).to_contain_text("No friends online")

    phone.press("Accept")
    expect(laptop.page.locator("#tray")).to_contain_text("accepted your friend request")
    laptop.page.clock.fast_forward(10_000)
    expect(laptop.page.locator("#online-friends li")).to_contain_text(asked.name)

    phone.page.goto("/friends/")
    phone.press("Options")
    phone.press("Remove friend")
    expect(phone.page.locator("#friend-list")).to_have_count(0)
