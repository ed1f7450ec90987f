"""A match, from its settings to its winner, on a laptop, a phone and the big screen."""

from playwright.sync_api import expect

from games.models import Room
from tests.support import playing
from tests.support.tabs import PHONE


def test_a_host_holds_a_final_that_a_third_person_watches(site, person, tab):
    host, rival, third = (person(site) for _ in range(3))
    code = host.open_room(rival, third)
    laptop, phone, fan = tab(host).enter(code), tab(rival, **PHONE).enter(code), tab(third)
    fan.enter(code)
    screen = tab(host).page
    screen.goto(f"/rooms/{code}/screen/")

    laptop.open_settings().press("First to 2")
    laptop.press("Who plays…")
    laptop.page.locator("#roles").get_by_label(third.name).select_option("In the audience")
    expect(fan.page.get_by_text("The host has moved you to the audience")).to_be_visible()
    fan.press("Play")
    laptop.page.keyboard.press("Escape")

    for wins in (1, 2):
        site.orm(lambda: playing.start(Room.objects.get(code=code), playing.ONE_TWO_THREE, True))
        phone.wait_for_status("playing")
        expect(fan.page.get_by_text("You’re watching this match.")).to_be_visible()
        phone.select(*playing.ONE_TWO_THREE)
        for each in (laptop.page, phone.page, fan.page, screen):
            expect(each.locator(".match li").first).to_have_text(f"{rival.name} {wins}")

    expect(phone.page.locator("#results").get_by_text("The match is yours.")).to_be_visible()
    expect(laptop.page.locator("#results").get_by_text("The match is yours.")).to_be_hidden()
    expect(laptop.page.locator("#announcer")).not_to_contain_text("yours")
    expect(screen.get_by_text(f"{rival.name} wins the match!")).to_be_visible()
    assert third.room(code)["match_winner"] == rival.name
    laptop.press("New match")
    expect(phone.page.locator("#match b")).to_have_text(["0", "0", "0"])
