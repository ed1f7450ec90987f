"""The home page, and the first steps from it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import User
from tests.learn.test_in_browser import expect_the_ways_to_play_in_view
from tests.support import playing
from tests.support.tabs import SMALL_PHONE


def test_a_phone_can_send_a_new_rooms_link_without_scrolling(tab):
    host = tab(permissions=["clipboard-read", "clipboard-write"], **SMALL_PHONE)
    page = host.page
    page.goto("/")
    host.press("Play with friends")
    host.wait_until_connected()
    expect(page.get_by_role("button", name="Send the link")).to_be_in_viewport(ratio=1)
    host.press("Send the link")
    expect(page.get_by_role("button", name="Copied!")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/rooms/{host.code}/")


def test_a_room_for_friends_has_the_mode_that_the_home_page_shows(tab):
    host = tab(**SMALL_PHONE)
    host.page.goto("/")
    host.press("Mode: Normal")
    host.page.get_by_role("radio", name="Set Junior", exact=True).check()
    expect(host.page.get_by_role("button", name="Done")).to_be_in_viewport(ratio=1)
    host.press("Done")
    host.press("Play with friends")
    expect(host.page.locator("#next-game")).to_contain_text("Set Junior")


def test_every_way_to_play_is_on_the_first_screen(tab):
    page = tab().page
    page.goto("/")
    for width, height in [(390, 844), (1024, 700), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        expect_the_ways_to_play_in_view(page)


def test_someone_who_chooses_memory_is_not_offered_the_computer(tab):
    player = tab()
    page = player.page
    page.goto("/")
    expect(page.locator("#no-computers")).to_be_hidden()
    player.press("Mode: Normal")
    page.get_by_role("radio", name="Memory").check()
    expect(page.get_by_text("The cards lie face down.")).to_be_visible()
    assert not Axe().run(page).violations_count
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Mode: Memory")).to_be_focused()
    expect(page.locator("#no-computers")).to_be_visible()
    expect(page.get_by_role("button", name="Play the computer")).to_be_disabled()
    expect(page.get_by_label("Computer’s level")).to_be_disabled()

    player.choose_mode("normal")
    player.press("Play the computer")
    player.wait_for_status("playing")
    assert len(player.board) >= 12


def test_the_lobby_appears_when_someone_comes(make_site, tab, person, django_db_blocker):
    with make_site() as site, django_db_blocker.unblock():
        me = person(site)
        user = site.orm(lambda: User.objects.get(username=me.name))
        site.orm(lambda: playing.play_out(playing.start(playing.open_room(user)), user))
        page = tab(me, site=site, **SMALL_PHONE).page
        page.goto("/")
        expect(page.locator("#lobby")).to_have_attribute("data-connection", "up")
        expect(page.locator("#streak")).to_be_in_viewport(ratio=1)
        expect_the_ways_to_play_in_view(page)
        assert not Axe().run(page).violations_count
        expect(page.locator("#lobby > :visible")).to_have_count(0)

        other = person(site)
        expect(page.locator(".chat")).to_be_visible()
        other.connect(other.open_room(visibility="public"))
        expect(page.locator(".rooms")).to_contain_text(other.name)
        expect(page.locator(".best-times")).to_be_hidden()
        page.locator(".rooms").get_by_role("button", name="Join").click()
        expect(page.locator("#scoreboard")).to_contain_text(other.name)
