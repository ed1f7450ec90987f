"""Logging in through a real OpenID Connect provider."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def log_in_at_school(tab, subject):
    # The provider's pages would fetch a style sheet from the internet.
    tab.page.route(re.compile(r"^https://"), lambda route: route.abort())
    tab.press("Continue with Hill School")
    tab.page.get_by_placeholder("sub").fill(subject)
    tab.press("Authorize")


def test_a_guest_signs_up_from_a_room_keeps_the_seat_and_logs_in_elsewhere(
    make_site, mock_provider, person, tab
):
    with make_site(**mock_provider.variables) as site:
        host, guest = person(site), person(site)
        code = host.open_room(guest)
        host.start(code)
        laptop = tab(guest, site=site).enter(code)
        laptop.wait_for_status("playing")
        laptop.claim_any()

        laptop.page.get_by_role("link", name="Sign up", exact=True).click()
        log_in_at_school(laptop, "ada")
        laptop.page.locator("#id_username").fill("Lovelace")
        laptop.press("Sign up")
        laptop.wait_until_connected()
        assert (laptop.code, laptop.name) == (code, "Lovelace")
        laptop.claim_any()

        other = tab(site=site)
        other.page.goto(f"/accounts/login/?next=/rooms/{code}/")
        log_in_at_school(other, "ada")
        other.wait_until_connected()
        expect(other.page.locator("#own-name")).to_have_text("Lovelace")
        other.claim_any()
        scores = {each["name"]: each["score"] for each in host.room(code)["players"]}
        assert (scores["Lovelace"], len(scores)) == (3, 2)
        assert "Traceback" not in site.workers[0].log
