"""Players know their team, and the host sees the teams as they are."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import CUT_OFF
from tests.support.tabs import PHONE


@pytest.fixture
def two_teams(site, person):
    """The host is in Fire, and their friend in Wave."""
    host, friend = person(site), person(site)
    code = host.open_room(friend)
    host.request("PATCH", f"rooms/{code}/", teams=2).raise_for_status()
    for team, player in enumerate((host, friend), start=1):
        host.post(f"rooms/{code}/seats/", name=player.name, team=team)
    return code, host, friend


def test_a_player_is_told_their_team_until_the_deal_and_again_when_moved(tab, two_teams):
    code, host, friend = two_teams
    phone = tab(friend, **PHONE).enter(code)
    told = phone.page.get_by_role("status").filter(has_text="You’re in Team")
    expect(told).to_have_text("You’re in Team Wave")
    expect(told).to_be_in_viewport(ratio=1)
    host.start(code)
    phone.wait_for_status("playing")
    expect(told).to_have_count(0)
    phone.claim_any()
    host.post(f"rooms/{code}/end/")
    expect(phone.page.locator("#results h3:has(.yours:visible)")).to_contain_text("Wave")
    expect(told).to_have_count(0)
    host.post(f"rooms/{code}/seats/", name=friend.name, team=1)
    expect(told).to_have_text("You’re in Team Fire")


def test_a_latecomer_to_a_race_is_told_that_they_dont_count_yet(site, tab, person, two_teams):
    code, host, _ = two_teams
    host.request("PATCH", f"rooms/{code}/", format="race", hides_scores=True).raise_for_status()
    host.start(code)
    (late := person(site)).post(f"rooms/{code}/join/")
    phone = tab(late, **PHONE).enter(code)
    told = phone.page.get_by_text("You’ll count for your team from the next game.")
    expect(told).to_be_in_viewport(ratio=1)
    host.post(f"rooms/{code}/end/")
    host.start(code)
    phone.wait_for_status("playing")
    expect(told).to_be_hidden()


def test_the_hosts_list_follows_arrivals_moves_and_the_number_of_teams(
    site, tab, person, two_teams
):
    code, host, friend = two_teams
    at = f"rooms/{code}/"
    page = tab(host).enter(code).open_settings().page
    sizes = page.locator("#setup .team-sizes li")
    expect(sizes).to_contain_text(["Fire 1", "Wave 1"])
    page.locator("#show-teams").click()
    rows = page.locator("#teams-dialog").get_by_role("radiogroup")
    expect(rows).to_have_count(2)

    (late := person(site)).post(f"{at}join/")
    expect(rows).to_have_count(3)
    host.post(f"{at}seats/", name=friend.name, team=1)
    friends = page.get_by_role("radiogroup", name=friend.name)
    expect(friends.get_by_role("radio", name="Team Fire")).to_be_checked()
    friends.get_by_role("radio", name="Team Fire").press("ArrowRight")
    expect(sizes).to_contain_text(["Fire 2", "Wave 1"])
    late.post(f"{at}leave/")
    expect(rows).to_have_count(2)
    expect(friends.get_by_role("radio", name="Team Wave")).to_be_focused()
    host.request("PATCH", at, teams=3).raise_for_status()
    expect(friends.get_by_role("radio")).to_have_count(3)

    friend.request("PATCH", "me/", name="Wren").raise_for_status()
    page.get_by_role("radiogroup", name="Wren").get_by_role("radio", name="Team Tree").check()
    expect(sizes.last).to_contain_text("Tree 1")

    page.keyboard.press("Escape")
    expect(page.locator("#show-teams")).to_be_focused()
    page.keyboard.press("Enter")
    expect(rows).to_have_count(2)
    host.request("PATCH", at, teams=0).raise_for_status()
    expect(page.locator("#teams-dialog")).to_be_hidden()


def test_six_teams_averages_fit_a_phone_on_its_side(site, tab, person):
    host = person(site)
    code = host.open_room(*(person(site) for _ in range(5)))
    host.request("PATCH", f"rooms/{code}/", teams=6, format="race").raise_for_status()
    host.start(code)
    page = tab(host, **PHONE | {"viewport": {"width": 667, "height": 375}}).enter(code).page
    scores = page.locator("#team-scores b")
    expect(scores).to_have_count(6)
    scores.evaluate_all("all => all.forEach(score => score.textContent = '12.25')")
    assert not page.evaluate(CUT_OFF)
