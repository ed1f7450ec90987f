"""Redraws the README's screenshots, the home-screen icons and the link preview.

Run it from the project's folder: .venv/bin/python -m docs.pictures
The pictures use the Inter font if it is installed (Debian's fonts-inter).
"""

import tempfile
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.support.clients import Person
from tests.support.services import CHROMIUM, find_program
from tests.support.site import ROOT, Site
from tests.support.tabs import LAPTOP, PHONE, Tab

PREVIEW = """
    body > :not(main, svg), main > :not(.fan, h1) { display: none !important; }
    main.tutorial { justify-content: center; max-width: none; }
    main.tutorial .fan { --card-width: 20rem; --stripe: 9px; margin-block: 0 var(--space-4); }
    main.tutorial h1 { font-size: 6rem; letter-spacing: -0.035em; }
"""
# The seconds that each find takes, round and round. A much quicker game would be held.
FIND_SECONDS = (1.9, 1.1, 2.6, 1.4, 3.4, 0.9, 1.7, 2.2, 1.2, 5.8, 1.5, 2.4, 1.0, 1.8, 2.9, 1.3)


def draw_icons(browser: Browser) -> None:
    logo = (ROOT / "static/img/logo.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        # The margin keeps the drawing inside any mask that a phone cuts.
        page.set_content(
            f'<body style="margin: 12vw; background: #3a2450; overflow: hidden">{logo}'
        )
        page.screenshot(path=ROOT / f"static/img/icon-{size}.png")


def draw_preview(browser: Browser, site: Site) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 630}, bypass_csp=True)
    # The tutorial ends on a fan of cards above a heading.
    page.goto(f"{site.url}/learn/tutorial/?step=7")
    page.add_style_tag(content=PREVIEW)
    page.locator("h1").evaluate("heading => heading.textContent = 'Set with Friends'")
    page.screenshot(path=ROOT / "static/img/preview.png", animations="disabled")


def page_of(browser: Browser, person: Person, **device: object) -> Page:
    page = browser.new_page(base_url=person.url, **device)
    cookies = person.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": person.url} for k, v in cookies])
    return page


def draw_game(browser: Browser, site: Site) -> None:
    host, *friends = people = [Person(site.url) for _ in range(3)]
    code = host.open_room(*friends)
    host.start(code)
    laptop = Tab(page_of(browser, host, **LAPTOP)).enter(code)
    phone = Tab(page_of(browser, friends[0], color_scheme="dark", **PHONE)).enter(code)
    sockets = [person.connect(code) for person in people]
    sockets[1].send("chat", text="Good luck!")
    sockets[2].send("chat", text="I’m still looking for the first one")
    for finder in (0, 1, 0, 2, 1, 0):
        sockets[finder].drain().claim_any()
        laptop.page.wait_for_timeout(2500)
    for tab, name in ((laptop, "game"), (phone, "phone")):
        tab.select(*tab.board[4:8:3])
        tab.page.screenshot(path=ROOT / f"docs/images/{name}.png")


def draw_ending(browser: Browser, site: Site) -> None:
    """Two solo games, of which the second is a record."""
    player = Person(site.url).sign_up("Mia")
    laptop = Tab(page_of(browser, player, **LAPTOP))
    laptop.page.goto("/")
    laptop.press("Play solo")
    laptop.wait_until_connected()
    socket = player.connect(laptop.code)
    for slowness in (1.4, 1):
        if socket.status == "finished":
            laptop.press("Play again")
        socket.until(lambda: socket.status == "playing")
        finds = cycle(FIND_SECONDS)
        while socket.drain().status == "playing":
            laptop.page.wait_for_timeout(1000 * slowness * next(finds))
            socket.claim_any()
        laptop.wait_for_status("finished")
    expect(laptop.page.locator("#margin")).to_contain_text("faster than your old best")
    laptop.page.mouse.move(0, 0)
    laptop.page.screenshot(path=ROOT / "docs/images/ending.png", animations="disabled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_program(*CHROMIUM))
        draw_icons(chromium)
        with Site(Path(folder), f"{folder}/static") as running:
            draw_preview(chromium, running)
            draw_game(chromium, running)
            draw_ending(chromium, running)
