"""The service worker, in a real browser."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from playwright.sync_api import expect

from tests.support.links import Link
from tests.support.site import ROOT
from tests.support.tabs import PHONE
from tests.support.waiting import PATIENCE_SECONDS, wait_until

IS_STORED = """async () => {
  const { active } = (await navigator.serviceWorker.getRegistration()) ?? {};
  return active?.state === "activated" && active.scriptURL.endsWith(document.body.dataset.worker);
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
TUTORIAL = [(0, 2, 4), (0, 2, 3), (0, 2, 4), (0, 4, 5), (0, 2, 4), (0, 5, 7, 1, 3, 8, 2, 4, 6)]


def wait_until_stored(page):
    wait_until(lambda: page.evaluate(IS_STORED), "the service worker to store the site")


def expect_the_offline_page(page):
    expect(page.get_by_role("heading", level=1)).to_have_text("No connection")


def test_after_one_visit_the_site_opens_with_no_server_and_an_upgrade_replaces_it(
    make_site, tab, tmp_path
):
    with make_site() as site:
        worker = site.workers[0]
        family = tab(site=site, service_workers="allow", **PHONE)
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
        page.wait_for_url("**/local/")
        assert not [url for url in missing if "/static/" in url]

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

        expect(page.locator("body")).not_to_have_attribute("data-upgraded", "yes")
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


# A wait of under a minute takes a tenth as long. `waits` lists those that have begun.
HURRY = """() => {
  const [later, timeout] = [setTimeout, AbortSignal.timeout.bind(AbortSignal)];
  self.waits = [];
  self.setTimeout = (then, ms) => waits.push(ms) && later(then, ms < 60000 ? ms / 10 : ms);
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
        wait_until(lambda: worker.evaluate("waits.some((ms) => ms > 60000)"), "the probe to pass")
        proxy.go.set()
        expect(page.get_by_role("heading")).to_have_text("From the line")

        proxy.status = None
        worker.evaluate("() => void cutProbes()")
        page.goto(f"{link.url}/leaderboards/")
        expect_the_offline_page(page)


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
    page.wait_for_url("**/local/**")
