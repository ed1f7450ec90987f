"""The service worker, in a real browser."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import Error, expect

from tests.accounts.test_providers_in_browser import log_in_at_school
from tests.local.playing import TABLET, Device
from tests.support.firefox import Firefox
from tests.support.links import Link
from tests.support.live_fixtures import running_or_skip
from tests.support.site import ROOT
from tests.support.tabs import PHONE
from tests.support.waiting import PATIENCE_SECONDS, wait_until

IS_STORED = """async () => {
  const { active } = (await navigator.serviceWorker.getRegistration()) ?? {};
  const { url } = document.getElementById("worker").dataset;
  return active?.state === "activated" && active.scriptURL.endsWith(url);
}"""
EVERYTHING_STORED = """async () => {
  const stored = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      const parts = [name, ...request.headers, ...response.headers, await response.text()];
      stored[request.url] = (stored[request.url] ?? "") + parts.join();
    }
  }
  return stored;
}"""
# Requests to it never leave the browser: the test answers them.
LAN = "http://tablet.test"
TUTORIAL = [(0, 2, 4), (0, 2, 3), (0, 2, 4), (0, 4, 5), (0, 2, 4), (0, 5, 7, 1, 3, 8, 2, 4, 6)]


def wait_until_stored(page):
    wait_until(lambda: page.evaluate(IS_STORED), "the service worker to store the site")


def expect_the_offline_page(page):
    expect(page.get_by_role("heading", level=1)).to_have_text("No connection")


def test_after_one_visit_two_can_play_with_no_server_and_an_upgrade_spares_their_game(
    make_site, tab, tmp_path
):
    with make_site() as site:
        worker = site.workers[0]
        family = tab(site=site, service_workers="allow", reduced_motion="reduce", **TABLET)
        page = family.page
        page.goto("/")
        wait_until_stored(page)
        worker.stop()
        # Browsers may empty their ordinary cache at any time.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        missing = []
        page.on("requestfailed", lambda request: missing.append(request.url))

        page.get_by_role("button", name="Play solo").tap()
        expect_the_offline_page(page)
        page.get_by_role("link", name="Learn to play").tap()
        for number, places in enumerate(TUTORIAL, 1):
            page.wait_for_url("**/tutorial/" + (f"?step={number}" if number > 1 else ""))
            for place in places:
                page.locator("#exercise .card").nth(place).tap()
            page.get_by_role("link", name="Next").tap()
        expect(page.get_by_role("link", name="Play a game")).to_be_visible()

        page.goto("/")
        expect_the_offline_page(page)
        page.get_by_role("link", name="Play on this device").tap()
        page.locator("#setup summary").tap()
        page.locator("#mode-junior").tap()
        page.get_by_role("button", name="Start game").tap()
        device = Device(page, "junior")
        device.wait_for_status("playing")
        device.find(0)
        assert device.scores == [1, 0]
        board = device.board
        page.locator("#pause").tap()
        page.evaluate("window.isSamePage = true")

        (tmp_path / "js").mkdir()
        script = (ROOT / "static/js/site.js").read_text()
        (tmp_path / "js/site.js").write_text(script + "document.body.dataset.upgraded = 'yes';")
        worker.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.local.upgraded_settings",
            "TEST_NEW_STATIC": str(tmp_path),
            "TEST_STATIC_ROOT": str(site.folder / "static"),
        }
        worker.start()
        other = page.context.new_page()
        other.goto("/")
        expect(other.locator("body")).to_have_attribute("data-upgraded", "yes")
        wait_until_stored(other)
        worker.stop()

        assert page.evaluate("window.isSamePage")
        page.get_by_role("button", name="Resume").tap()
        device.wait_for_status("playing")
        assert device.board == board
        device.finish(1)
        expect(page.get_by_role("heading", name="Player 2 wins!")).to_be_visible()
        assert not [url for url in missing if "/static/" in url]

        page.goto("/")
        expect_the_offline_page(page)
        expect(page.locator("body")).to_have_attribute("data-upgraded", "yes")
        assert len([url for url in page.evaluate(EVERYTHING_STORED) if "/js/site." in url]) == 1


def test_the_copies_have_the_readers_language_and_look_and_never_their_name(site, tab, person):
    ada = person(site).sign_up()
    ada.submit("/accounts/preferences/", palette="colour-blind")
    ada.submit("/accounts/language/", language="de")
    page = tab(ada, service_workers="allow").page
    page.goto("/")
    wait_until_stored(page)
    page.goto("/local/")
    for path in ("/accounts/settings/", "/learn/tutorial/", "/offline/"):
        page.goto(path)
        assert ada.name in page.content()
    signed_in = page.evaluate(EVERYTHING_STORED)
    assert '<html lang="de"' in signed_in[f"{site.url}/local/"]
    assert 'data-palette="colour-blind"' in signed_in[f"{site.url}/learn/tutorial/?step=1"]

    page.locator(".own-name").click()
    page.locator("#account-menu [type=submit]").click()
    expect(page.locator(".log-in")).to_be_attached()
    page.wait_for_load_state()
    wait_until_stored(page)
    signed_out = page.evaluate(EVERYTHING_STORED)
    assert '<html lang="en"' in signed_out[f"{site.url}/local/"]
    for stored in (signed_in, signed_out):
        for secret in (ada.name, *ada.http.cookies.values()):
            assert secret not in str(stored)


@contextmanager
def failing_proxy(port):
    """Stands where the site was. The page at /slow/ waits for `proxy.go`."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            if self.command == "POST":
                proxy.posts += 1
            if self.path == "/slow/":
                proxy.go.wait(PATIENCE_SECONDS)
            if proxy.status is None:
                closing.wait()
                return
            self.send_response(proxy.status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(b"<h1>From the line</h1>")

        do_GET = do_HEAD = do_POST = answer  # noqa: N815

        def log_message(self, *arguments):
            pass

    closing = Event()
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as proxy:
        proxy.status, proxy.posts, proxy.go = 502, 0, Event()
        Thread(target=proxy.serve_forever, args=[0.05]).start()
        try:
            yield proxy
        finally:
            closing.set()
            proxy.shutdown()


# Each wait takes a tenth as long. `waited` lists those that have ended.
HURRY = """() => {
  const [later, timeout] = [setTimeout, AbortSignal.timeout.bind(AbortSignal)];
  self.waited = [];
  self.setTimeout = (then, ms) => later(() => waited.push(ms) && then(), ms / 10);
  self.cutProbes = () => (AbortSignal.timeout = (ms) => timeout(ms / 10));
}"""


def test_a_proxys_error_and_a_dead_line_lead_to_the_offline_page_but_a_slow_page_arrives(site, tab):
    page = tab(service_workers="allow").page
    with Link(site.workers[0].port) as link:
        page.goto(f"{link.url}/play/")
        wait_until_stored(page)
    (worker,) = page.context.service_workers
    worker.evaluate(HURRY)

    with failing_proxy(link.port) as proxy:
        page.get_by_role("button", name="Play solo").click()
        expect_the_offline_page(page)
        page.wait_for_load_state()
        page.reload()
        expect_the_offline_page(page)
        assert proxy.posts == 1

        proxy.status = 200
        page.evaluate("() => void setTimeout(() => location.assign('/slow/'))")
        wait_until(lambda: worker.evaluate("waited.includes(9000)"), "the probe's time to pass")
        proxy.go.set()
        expect(page.get_by_role("heading")).to_have_text("From the line")

        proxy.status = None
        worker.evaluate("() => void cutProbes()")
        page.goto(f"{link.url}/leaderboards/")
        expect_the_offline_page(page)

        proxy.status = 503
        assert page.goto(f"{link.url}/healthz").status == 503


def test_a_solo_game_that_loses_its_connection_offers_the_same_mode_on_the_device(site, tab):
    player = tab(service_workers="allow", **PHONE)
    page = player.page
    page.goto("/")
    player.choose_mode("junior")
    player.press("Play solo")
    player.wait_until_connected()
    offer = page.get_by_role("link", name="Play on this device")
    expect(offer).to_be_hidden()
    wait_until_stored(page)

    page.context.set_offline(True)
    expect(page.get_by_text("No connection", exact=True)).to_be_visible()
    offer.tap()
    device = Device(page, "junior")
    device.wait_for_status("playing")
    expect(page.locator("#mode-name")).to_have_text("Set Junior")
    device.find()
    expect(page.locator("#found-count")).to_have_text("1")


def test_with_nothing_stored_a_lost_connection_offers_no_game_that_could_not_open(site, tab):
    player = tab(service_workers="block")
    player.page.goto("/")
    player.press("Play solo")
    player.wait_until_connected()
    player.page.context.set_offline(True)
    expect(player.page.locator(".reconnecting")).to_be_visible()
    expect(player.page.locator("#connection-lost")).to_have_css("display", "none")


def test_on_plain_http_there_is_no_service_worker_and_one_device_play_still_works(site, tab):
    page = tab(service_workers="allow", reduced_motion="reduce", **TABLET).page

    def pass_to_the_site(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(LAN, site.url)))

    page.route("**/*", pass_to_the_site)
    # Shuffle is the mode that would miss the browser's own SHA-256.
    page.goto(f"{LAN}/local/?mode=shuffle&players=2")
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    device = Device(page, "shuffle")
    device.wait_for_status("playing")
    device.find(1)
    assert device.scores == [0, 1]
    page.unroute_all(behavior="ignoreErrors")


def test_log_ins_downloads_errors_and_back_work_through_the_service_worker(
    make_site, mock_provider, tab
):
    with make_site(**mock_provider.variables) as site:
        laptop = tab(site=site, service_workers="allow")
        page = laptop.page
        page.goto("/local/")
        wait_until_stored(page)
        assert page.goto("/nowhere/").status == 404

        page.goto("/accounts/login/")
        page.locator("#id_username").fill("Nobody")
        page.locator("#id_password").fill("not the password")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto("/about/")
        # As with no service worker, the browser asks before it sends the form again.
        with pytest.raises(Error, match="ERR_CACHE_MISS"):
            page.go_back()
        expect(page.locator("[data-offline-copy]")).to_have_count(0)
        page = laptop.page = page.context.new_page()

        page.goto("/accounts/signup/?next=/accounts/settings/")
        log_in_at_school(laptop, "zoe")
        page.locator("#id_username").fill("Zoe")
        laptop.press("Sign up")
        page.wait_for_url("/accounts/settings/")
        assert page.evaluate("navigator.serviceWorker.controller !== null")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download my data").click()
        assert download.value.suggested_filename == "setwithfriends.json"
        assert '"Zoe"' in download.value.path().read_text()


@pytest.mark.once
@pytest.mark.system
def test_firefox_sends_a_form_through_the_service_worker_and_opens_the_site_with_no_server(site):
    with running_or_skip(Firefox()) as browser, browser.tab() as firefox:
        with Link(site.workers[0].port) as link:
            firefox.goto(f"{link.url}/")
            firefox.wait_for("[data-stored]")
            firefox.goto(f"{link.url}/play/")
            firefox.click("main .primary")
            firefox.wait_for("#room[data-connection=up]")
        firefox.goto(f"{link.url}/")
        assert firefox.read("h1") == ["No connection"]
        firefox.goto(f"{link.url}/local/?players=2")
        firefox.wait_for("#state[data-status=playing]")
