"""Fixtures that drive Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from games.models import Room
from tests.support import playing
from tests.support.live_fixtures import program_or_skip
from tests.support.services import CHROMIUM
from tests.support.tabs import LAPTOP, Tab
from tests.support.waiting import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

UNUSED_FEATURES = (
    # For each window these start processes, which cost more than most tests do.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Chromium heeds only the last list that it is given, so these repeat Playwright's own.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    "ThirdPartyStoragePartitioning",
)


class Browsers:
    """The Chromiums of this process. One stays open for as long as test after test wants it.

    Playwright leaves an event loop running in this thread, which bars the ORM and async tests. So
    it is stopped before any test that has no browser.
    """

    def __init__(self):
        self.playwright, self.launched = None, {}
        self.is_wanted_next = False

    def get(self, name):
        if name not in self.launched:
            chromium = program_or_skip(*CHROMIUM)
            self.playwright = self.playwright or sync_playwright().start()
            self.launched[name] = self.playwright.chromium.launch(
                executable_path=chromium, args=[f"--disable-features={','.join(UNUSED_FEATURES)}"]
            )
        return self.launched[name]

    def close(self):
        if self.playwright:
            self.playwright.stop()
        self.playwright, self.launched = None, {}


browsers = Browsers()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    browsers.is_wanted_next = nextitem is not None and "browser" in nextitem.fixturenames


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """For when the test that wanted it was skipped, or failed before it got its browser."""
    if "browser" not in item.fixturenames:
        browsers.close()


@pytest.fixture
def browser():
    yield browsers.get("first")
    if not browsers.is_wanted_next:
        browsers.close()


@pytest.fixture
def other_browser(browser):
    return browsers.get("second")


@pytest.fixture
def tab(browser, site):
    """Opens tabs with cookies of their own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_tab(of=None, *, browser=browser, site=site, **device):
        # A service worker would download pages of its own, and hide requests from `page.route`.
        options = LAPTOP | {"service_workers": "block"} | device
        context = browser.new_context(base_url=site.url, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note)
        if of:
            cookies = of.http.cookies.items()
            context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
        return Tab(context.new_page())

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def stacked_game(site, person):
    """Starts a game for two whose first cards are given. Returns its code and its players."""

    def start(top=(*playing.ONE_TWO_THREE, *playing.GREEN_SQUIGGLES, "2222"), **options):
        host, friend = person(site), person(site)
        code = host.open_room(friend, **options)
        site.orm(lambda: playing.start(Room.objects.get(code=code), top))
        return code, host, friend

    return start
