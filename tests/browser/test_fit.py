"""Nothing is cut off with large text, or in a crowd. `test_every_page.py` checks the widths."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.models import Game, Room
from tests.support import playing

# Width and the browser's text size, in pixels.
SCREENS = [(360, 24), (360, 32)]

SPILLS = """() => [...document.querySelectorAll("html, body *")]
    .filter((e) => !e.closest("svg, input, select, .visually-hidden, .scrolls, .fan, .ping"))
    .filter((e) => e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1)
    .filter((e) => getComputedStyle(e).textOverflow !== "ellipsis")
    .map((e) => e.cloneNode().outerHTML.slice(0, 60))"""

SHARES_IN_VIEW = """(rows) => new Promise((resolve) => {
    const report = (entries) => resolve(entries.map((entry) => entry.intersectionRatio));
    const observer = new IntersectionObserver(report);
    for (const row of rows) observer.observe(row);
})"""


@pytest.fixture
def crowd(site, person):
    """A game of eight with six Sets found, and its host, who has an account and a long name."""
    host, *others = (person(site) for _ in range(8))
    for each in (host, others[0]):
        each.sign_up(each.longest_name())
    code = host.open_room(*others, visibility="public")
    site.orm(lambda: playing.start(Room.objects.get(code=code)))
    socket = host.connect(code)
    for _ in range(6):
        socket.claim_any()
    return code, host


def end_stalled_game(site, code, host):
    """The crowd's game is rated, so its host can end it only after five minutes with no Set."""
    running = Game.objects.filter(room__code=code)
    site.orm(lambda: running.update(started_at=F("started_at") - timedelta(minutes=5)))
    return host.post(f"rooms/{code}/end/")["game"]


def test_the_main_pages_fit_a_phone_with_large_text(site, tab, crowd):
    code, host = crowd
    player, spills = tab(host), {}
    page = player.page
    settings = page.context.new_cdp_session(page)

    def check(name):
        for width, text in SCREENS:
            page.set_viewport_size({"width": width, "height": 740})
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            expect(page.locator("html")).to_have_css("font-size", f"{text}px")
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            if found := page.evaluate(SPILLS):
                spills[name, width, text] = found

    player.enter(code)
    check("game")
    page.locator("#drawer-toggle").click()
    check("drawer")
    for opener in ("Room options", "Look and sound"):
        player.press(opener)
        check(opener)
    page.keyboard.press("Escape")
    game = end_stalled_game(site, code, host)
    player.wait_for_status("finished")
    check("results")
    for path in [
        *("/", f"/games/{game}/", f"/players/{host.name}/", "/leaderboards/", "/daily/"),
        *("/accounts/settings/", "/learn/", "/learn/variants/", "/privacy/", "/nowhere/"),
    ]:
        page.goto(path)
        check(path)
    assert not spills


def test_a_crowd_is_listed_in_whole_rows(site, tab, crowd):
    code, host = crowd
    player = tab(host, viewport={"width": 844, "height": 390}).enter(code)
    page = player.page

    def whole_rows(selector):
        shares = [round(share, 1) for share in page.locator(selector).evaluate_all(SHARES_IN_VIEW)]
        assert set(shares) <= {0, 1}, selector
        return shares.count(1)

    assert whole_rows("#scoreboard li") >= 2
    page.locator("#drawer-toggle").click()
    assert whole_rows("#scoreboard li") >= 4
    assert whole_rows("#log li") >= 4
    expect(page.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 1280, "height": 720})
    end_stalled_game(site, code, host)
    player.wait_for_status("finished")
    assert whole_rows("#scoreboard li") >= 4
    assert whole_rows(".ranking li") == 8


def test_a_phone_shows_whole_names_scores_and_the_mode_despite_handicaps(site, tab, person):
    host, *others = players = [person(site) for _ in range(3)]
    for each in players:
        each.sign_up(each.longest_name())
    code = host.open_room(*others, mode="4set-junior-chain")
    socket = host.connect(code)
    for each in players:
        socket.send("helping_hand", name=each.name, hand="long_rest")
    socket.drain()
    site.orm(lambda: playing.start(Room.objects.get(code=code)))
    page = tab(host, locale="de", viewport={"width": 320, "height": 640}).enter(code).page

    parts = page.locator("#scoreboard :is(.name, .hand-tag, .points), #show-rule > *")
    assert [round(share, 1) for share in parts.evaluate_all(SHARES_IN_VIEW)] == [1] * 11
    assert parts.evaluate_all("all => all.every((e) => e.scrollWidth <= e.clientWidth + 1)")
