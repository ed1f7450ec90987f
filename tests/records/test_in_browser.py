from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.models import Game
from tests.support.clients import PASSWORD


def play_at_a_human_pace(site, player):
    """The test clicks like a script, so the game is given a head start of two minutes."""
    running = Game.objects.filter(room__code=player.code, ended_at=None)
    site.orm(lambda: running.update(started_at=F("started_at") - timedelta(minutes=2)))
    while player.status == "playing":
        player.claim_any("junior")


def sign_up(player, name):
    player.page.get_by_label("Name", exact=True).fill(name)
    player.page.get_by_label("Password", exact=True).fill(PASSWORD)
    player.page.get_by_label("Password again").fill(PASSWORD)
    player.press("Sign up")


def test_games_and_ratings_follow_a_new_account_and_outlive_a_restart(
    make_site, tab, person, django_db_blocker
):
    with make_site() as site, django_db_blocker.unblock():
        zoe = tab(site=site)
        zoe.page.goto("/")
        zoe.choose_mode("junior")
        zoe.press("Play solo")
        zoe.wait_for_status("playing")
        play_at_a_human_pace(site, zoe)
        expect(zoe.page.locator("#results")).to_contain_text("Personal best")
        zoe.page.get_by_role("link", name="Sign up to keep this game").click()
        sign_up(zoe, "Zoë")
        zoe.wait_until_connected()

        rival = person(site).sign_up("Rival")
        rival.post(f"rooms/{zoe.code}/join/")
        rivals = tab(rival, site=site).enter(zoe.code)
        zoe.press("Play again")
        zoe.wait_for_status("playing")
        play_at_a_human_pace(site, zoe)
        for player in (zoe, rivals):
            expect(player.page.locator("#results .rating")).to_have_text(["1263 +63", "1137 −63"])

        site.workers[0].stop()
        site.workers[0].start()
        zoe.page.locator("#own-name").click()
        zoe.page.get_by_role("link", name="My games").click()
        expect(zoe.page.locator("#history tbody tr")).to_contain_text(["1st of 2", "Solo"])
        zoe.page.wait_for_load_state()
        zoe.page.get_by_label("Solo or multiplayer").select_option("solo")
        expect(zoe.page.locator("#history tbody tr")).to_have_count(1)

        zoe.page.get_by_role("link", name="Leaderboards").click()
        zoe.page.wait_for_load_state()
        zoe.page.evaluate("window.isSamePage = true")
        zoe.page.get_by_label("Mode").select_option("junior")
        expect(zoe.page.locator("tbody .name")).to_have_text(["Zoë"])
        zoe.page.get_by_label("Top rating").check()
        expect(zoe.page.locator("tbody td")).to_have_text(["provisional 1263", "provisional 1137"])
        assert "kind=rating&mode=junior" in zoe.page.url
        assert zoe.page.evaluate("window.isSamePage")


def test_the_api_browser_works_under_the_content_security_policy_and_follows_the_theme(tab):
    page = tab().page
    page.goto("/api/v1/docs/")
    expect(page.locator("[data-path$='claims/']")).to_be_visible()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_class("dark-mode")
