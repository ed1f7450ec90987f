"""The header is one row, and leads to every part of the site within two taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import SPILLS
from tests.support.tabs import PHONE

SECTIONS = ["/", "/daily/", "/learn/", "/leaderboards/", "/tournaments/", "/clubs/"]
# With the narrowest width of each of the header's layouts.
WIDTHS = [320, 390, 576, 816, 820, 928, 1056, 1280]


@pytest.mark.parametrize("locale", ["en", "de", "es", "zh-CN"])
def test_the_header_is_one_row_with_nothing_cut_off(site, tab, person, locale):
    guest, member = person(site), person(site)
    guest.request("PATCH", "me/", name=guest.longest_name())
    member.sign_up(member.longest_name())
    for viewer in (None, guest, member):
        page = tab(viewer, locale=locale).page
        page.goto("/about/")
        page.evaluate("document.fonts.ready")
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 740})
            assert page.locator(".site-header").bounding_box()["height"] == 56, width
            assert not page.evaluate(SPILLS), width
            expect(page.locator(".sign-up:visible")).to_have_count(int(viewer is not member))
            has_menu = page.locator("#open-site-menu").is_visible()
            sections = [*SECTIONS, "/friends/"] if viewer is member else SECTIONS
            assert has_menu or page.locator(".site-nav a:visible").count() == len(sections)


def test_on_a_phone_the_menu_has_every_section_and_log_in(tab):
    visitor = tab(**PHONE)
    visitor.page.goto("/about/")
    visitor.press("Menu")
    links = visitor.page.get_by_role("dialog", name="Menu").get_by_role("link")
    assert links.evaluate_all("all => all.map(a => a.pathname)") == [*SECTIONS, "/accounts/login/"]


def test_a_guest_can_log_in_from_a_game_on_a_phone(tab, stacked_game):
    code, host, _ = stacked_game()
    page = tab(host, **PHONE).enter(code).page
    page.locator("#drawer-toggle").tap()
    page.get_by_role("link", name="Log in").tap()
    expect(page.locator("main [name=next]")).to_have_value(f"/rooms/{code}/")


def test_the_font_loads_and_its_digits_are_one_width(tab):
    page = tab().page
    page.goto("/about/")
    widths = page.evaluate("""async () => {
        const pen = document.createElement("canvas").getContext("2d");
        const [face] = await document.fonts.load((pen.font = "800 40px Nunito"), "0");
        return face && [..."0123456789"].map((digit) => pen.measureText(digit).width);
    }""")
    assert len(set(widths)) == 1
