import pytest
from playwright.sync_api import expect

from games.models import Room
from tests.support import playing
from tests.support.services import CHROMIUM, MissingProgram, find_program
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


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    try:
        chromium = find_program(*CHROMIUM)
    except MissingProgram as error:
        pytest.skip(str(error))
    arguments = [f"--disable-features={','.join(UNUSED_FEATURES)}"]
    return browser_type_launch_args | {"executable_path": chromium, "args": arguments}


@pytest.fixture(scope="session")
def other_browser(launch_browser):
    browser = launch_browser()
    yield browser
    browser.close()


@pytest.fixture
def tab(browser, site):
    """Opens tabs with cookies of their own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_tab(of=None, *, browser=browser, site=site, **device):
        context = browser.new_context(base_url=site.url, **LAPTOP | device)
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
