import re
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game, Tournament
from games.tournaments.actions import change_tournament
from tests.clubs.test_in_browser import accessible
from tests.support.tabs import PHONE


def test_a_guest_joins_a_club_and_plays_its_tournament(site, tab, person):
    organiser = tab(person(site).sign_up(), timezone_id="Asia/Tokyo", locale="en-GB")
    page = organiser.page
    page.goto("/clubs/")
    page.get_by_label("Name", exact=True).fill("Friday night")
    organiser.press("Create")
    # Neither zone has summer time.
    member = tab(timezone_id="Africa/Nairobi", locale="en-GB", **PHONE)
    member.page.goto(page.get_by_label("Invite link").input_value())
    member.press("Join the club")
    accessible(page)

    page.get_by_role("link", name="Standings").click()
    page.get_by_role("link", name="Schedule one").click()
    expect(page.get_by_label("Time zone")).to_be_hidden()
    page.get_by_text("Time zone: Tokyo (UTC+9) Change").click()
    expect(page.get_by_label("Time zone")).to_be_visible()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    page.get_by_label("Name", exact=True).fill("Winter cup")
    page.get_by_label("Rounds", exact=True).select_option("1")
    page.get_by_label("Mode").select_option("junior")
    page.get_by_label("Starts").fill(f"{timezone.localdate() + timedelta(days=4)}T20:00")
    accessible(page)
    organiser.press("Schedule it")
    expect(page.locator("time")).to_contain_text("20:00")
    member.page.goto("/")
    expect(member.page.locator("time")).to_contain_text("14:00")
    member.page.get_by_role("link", name="Winter cup").click()
    member.press("Join the tournament")
    member.wait_until_connected()
    expect(member.page.locator("#panel")).to_contain_text("Round 1 of 1 starts in")

    def start_now():
        tournament = Tournament.objects.get(room__code=member.code)
        change_tournament(tournament, by=tournament.organiser, starts_at=timezone.now())

    site.orm(start_now)
    member.wait_for_status("playing")
    running = Game.objects.filter(room__code=member.code)
    site.orm(lambda: running.update(started_at=F("started_at") - timedelta(minutes=1)))
    while member.status == "playing":
        member.claim_any("junior")
    for watcher in (member, organiser):
        expect(watcher.page.locator(".tournament-status .podium")).to_contain_text(member.name)
        accessible(watcher.page)


TEN_MINUTES_PASS = """() => {
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    clock.now = () => now() + 600_000;
  }
}"""


def test_a_countdown_allows_for_the_time_that_its_script_took_to_come(site, tab, person):
    start = timezone.now() + timedelta(minutes=30)
    cup = person(site).sign_up().post("tournaments/", name="Cup", starts_at=str(start))
    page, held = tab().page, []
    page.route("**/js/server-clock*", lambda route: held.append(route))
    page.route("**/?revision=*", lambda route: route.abort())
    with page.expect_request("**/js/server-clock*"):
        page.goto(f"/tournaments/{cup['id']}/", wait_until="commit")
    page.evaluate(TEN_MINUTES_PASS)
    held[0].continue_()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(19:\d\d|20:00)$"))
