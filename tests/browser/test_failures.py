"""A request that comes to nothing says why, and changes neither the page nor its address."""

import pytest
from playwright.sync_api import expect

from accounts.models import User


@pytest.mark.parametrize(
    ("fail", "message"),
    [
        (lambda route: route.abort(), "can’t be reached"),
        (lambda route: route.fulfill(status=502, body=""), "broke on our side"),
        (
            lambda route: route.fulfill(response=route.fetch(url=f"{route.request.url}&page=x")),
            "A page is a number",
        ),
        (
            lambda route: route.fulfill(
                response=route.fetch(url=route.request.url.replace("/?", "/gone/?"))
            ),
            "out of date",
        ),
    ],
    ids=["offline", "proxy", "refused", "gone"],
)
def test_a_filter_that_fails(site, tab, fail, message):
    page = tab().page
    page.goto("/leaderboards/")
    page.route("**/leaderboards/?*", fail)
    for _ in range(2):
        page.get_by_label("Mode").select_option("junior")
        expect(page.get_by_label("Mode")).to_have_value("normal")
        expect(page.locator("#toasts p")).to_contain_text([message])
        expect(page.locator("#toasts p")).to_have_count(1)
    assert page.url == f"{site.url}/leaderboards/"

    page.unroute("**/leaderboards/?*")
    page.get_by_label("Mode").select_option("junior")
    page.wait_for_url("**/*mode=junior*")


def test_a_drill_that_times_out_keeps_its_question(tab):
    player = tab()
    page = player.page
    page.goto("/learn/strategy/")
    player.press("Start “Set or not?”")
    question = page.locator("[name=question]").input_value()
    assert page.evaluate("htmx.config.timeout") > 0
    page.evaluate("htmx.config.timeout = 50")
    page.route("**/*answer=*", lambda route: None)
    page.locator("#answer-no").click()
    expect(page.locator("#toasts")).to_contain_text("can’t be reached")
    expect(page.locator("[name=question]")).to_have_value(question)


def test_a_refused_name_is_still_shown_in_its_form(site, tab, person):
    player, other = tab(person(site)), person(site)
    page = player.page
    page.goto("/learn/")
    page.locator("#own-name").click()
    player.press("Change name")
    page.locator("#new-name").fill(other.name)
    player.press("Save")
    expect(page.locator("#name-dialog .error")).to_contain_text("taken")
    expect(page.locator("#toasts")).to_be_empty()


def test_a_menu_that_cant_be_fetched_says_so(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    player.page.context.set_offline(True)
    player.press(friend.name)
    expect(player.page.locator("#toasts")).to_contain_text("can’t be reached")


def test_the_login_page_isnt_taken_for_an_answer(site, tab):
    player = tab()
    page = player.page
    page.goto("/learn/strategy/")
    members_only = f"{site.url}/accounts/password/"
    page.route(
        "**/set-or-not/",
        lambda route: route.fulfill(status=302, headers={"Location": members_only}),
    )
    player.press("Start “Set or not?”")
    expect(page.locator("#toasts")).to_contain_text("out of date")
    expect(page.get_by_label("Password")).to_have_count(0)


def test_a_refused_csv_says_why(site, tab, person):
    player = person(site)
    page = tab().page
    page.goto(f"/players/{player.name}/")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.suggested_filename == f"{player.name} games.csv"

    site.orm(User.objects.filter(username=player.name).delete)
    page.get_by_role("link", name="CSV").click()
    expect(page.locator("main")).to_contain_text("Nobody here has that name")
