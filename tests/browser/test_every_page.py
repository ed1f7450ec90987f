"""Nothing is cut off on any page in any language, and axe finds nothing in either theme."""

from collections import defaultdict
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test import Client, override_settings
from django.utils import timezone

from setwithfriends.installation import load_key
from setwithfriends.models import Installation
from tests.browser.pages import every_page

CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
SCREENS = [(320, 640), (390, 844), (820, 1180), (1280, 800)]
LANDSCAPE_PHONE = (844, 390)
A_DAY = timedelta(days=1)
# The dark theme changes only colours. It is read on a phone, so that axe sees that layout too.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
AXE_RUNS = {1280: ("light", {}), 390: ("dark", {"runOnly": COLOUR_RULES})}

VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""

UNFOLD = """() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    return document.fonts.ready.then(() => {});
}"""

CLOSE_DIALOG = "document.querySelector('dialog[open]')?.close()"


def session_cookie(user):
    client = Client()
    client.force_login(user)
    name = Installation.objects.get().session_cookie_name
    return {"name": name, "value": client.session.session_key}


@pytest.fixture(scope="module")
def full_site(make_site, django_db_blocker):
    """Its clock stands still, and nobody is missed, so every page stays as its scene left it."""
    absences = ("OFFLINE_AFTER", "HOST_REPLACED_AFTER", "DESERTED_AFTER", "ABANDONED_AFTER")
    site = make_site(timings=dict.fromkeys(absences, A_DAY.total_seconds()))

    def play_scenes():
        as_on_the_site = override_settings(SECRET_KEY=load_key(), **dict.fromkeys(absences, A_DAY))
        noon = timezone.now().replace(hour=12)
        with as_on_the_site, time_machine.travel(noon, tick=False) as clock:
            pages = list(every_page(lambda **amount: clock.shift(timedelta(**amount))))
            site.env |= {"TEST_NOW": timezone.now().isoformat(), "TEST_CLOCK_STOPPED": "yes"}
            viewers = {each.viewer for each in pages if each.viewer}
            return pages, {viewer: session_cookie(viewer) for viewer in viewers}

    with django_db_blocker.unblock():
        pages, cookies = site.orm(play_scenes)
    with site:
        yield site, pages, cookies


@pytest.fixture
def site(full_site):
    return full_site[0]


def resizer(page):
    """Unlike `set_viewport_size`, it leaves the window small, so little has to be painted."""
    session = page.context.new_cdp_session(page)

    def resize(width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        session.send("Emulation.setDeviceMetricsOverride", size | {"dontSetVisibleSize": True})
        # The browser's own event can come several frames late.
        assert page.evaluate("dispatchEvent(new Event('resize')), innerWidth") == width

    window = session.send("Browser.getWindowForTarget")["windowId"]
    bounds = {"width": 200, "height": 200}
    session.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})
    resize(*SCREENS[-1])
    return resize


def take_step(page, step):
    page.evaluate(CLOSE_DIALOG)
    if isinstance(step, tuple):
        with page.expect_response(page.url):
            page.fill(*step)
    else:
        # What it presses may show only at another width.
        page.locator(step).first.dispatch_event("click")
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")


def views(page, site, pages, cookies):
    """Brings up each page, and each of its steps. Yields the name of what is on show."""
    for each in pages:
        page.context.clear_cookies(name=next(iter(cookies.values()))["name"])
        if each.viewer:
            page.context.add_cookies([cookies[each.viewer] | {"url": site.url}])
        response = page.goto(each.path)
        assert response.ok != each.name.startswith("not found"), each.name
        assert not response.request.redirected_from, each.name
        page.wait_for_function("() => !document.querySelector('#room[data-connection=connecting]')")
        page.evaluate(UNFOLD)
        yield each.name
        for step in each.steps:
            take_step(page, step)
            yield f"{each.name}, after {step}"


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_nothing_is_cut_off_and_axe_finds_nothing(full_site, tab, language):
    """One test does both, since loading the pages is much of the cost. axe reads the English."""
    device = {"locale": language, "timezone_id": "UTC", "reduced_motion": "reduce"}
    page = tab(viewport=None, no_viewport=True, **device).page
    resize = resizer(page)
    faults = defaultdict(list)
    for name in views(page, *full_site):
        assert page.evaluate("document.documentElement.lang") == language, name
        is_game = page.evaluate("document.querySelector('.room .hud')?.checkVisibility() ?? false")
        if language == "en" and not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for width, height in [*[LANDSCAPE_PHONE] * is_game, *SCREENS]:
            resize(width, height)
            found = page.evaluate(CUT_OFF)
            if language == "en" and width in AXE_RUNS:
                theme, options = AXE_RUNS[width]
                page.emulate_media(color_scheme=theme)
                found += page.evaluate(VIOLATIONS, options)
            for fault in found:
                faults[f"{name}: {fault}"].append(width)
    assert not faults, "\n".join(f"{fault} at {widths}" for fault, widths in faults.items())


BREAKAGES = [
    ("h1", "width: 3em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "cut off"),
    ("h1", "height: 0.5em; overflow: hidden", "is cut off"),
    ("h1", "width: 3em; white-space: nowrap", "is too narrow"),
    ("footer button", "position: fixed; left: -20px", "is cut off"),
    ("footer button", "width: 3em; word-break: break-all", "inside a word"),
    ("main", "min-width: 110vw", "scrolls sideways"),
    ("main select", "max-width: 4em", "has its choice cut off"),
]


def test_the_check_notices_each_way_of_being_cut_off(tab):
    page = tab().page
    page.goto("/leaderboards/")
    for selector, style, fault in BREAKAGES:
        assert not page.evaluate(CUT_OFF)
        element = page.locator(selector).first
        element.evaluate("(element, style) => element.style.cssText = style", style)
        assert fault in " ".join(page.evaluate(CUT_OFF)), style
        element.evaluate("element => element.style.cssText = ''")
