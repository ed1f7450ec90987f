"""Redraws the screenshots in the README and the guides, the home-screen icons and the link preview.

Run it from the project's folder: .venv/bin/python -m docs.pictures
It needs ImageMagick, which makes the screenshots small.
"""

import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.local.playing import TABLET, Device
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
GUIDE = {"viewport": {"width": 1024, "height": 640}, "locale": "en-GB"}
PUPILS = ("Ada", "Ben", "Chloé", "Dev", "Ebony", "Finn", "Grace", "Hugo", "Isla")
# Nobody could wait for these games to be played: three months of a player who is getting faster.
STORE_HISTORY = """
from datetime import timedelta
from random import Random
from accounts.models import User
from tests.records.solo_history import store_times

luck = Random(4)
times = [round((95_000 + 130_000 * 0.975**n) * luck.lognormvariate(0, 0.11)) for n in range(100)]
store_times(User.objects.get(username="Noor"), times, apart=timedelta(hours=21))
"""


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    picture = page.screenshot(animations="disabled")
    shrink = ["convert", "-", "+dither", "-colors", "255", "-strip", f"PNG8:docs/images/{name}.png"]
    subprocess.run(shrink, input=picture, cwd=ROOT, check=True)  # noqa: S603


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
    person.http.get("/")  # Takes the welcome message, which would cover the picture.
    cookies = person.http.cookies.items()
    page.context.add_cookies([{"name": k, "value": v, "url": person.url} for k, v in cookies])
    return page


def draw_game(browser: Browser, site: Site) -> None:
    host, *friends = people = [Person(site.url).sign_up(name) for name in ("Ana", "Kofi", "Lena")]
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
        save(tab.page, name)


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
    save(laptop.page, "ending")


def draw_solo_times(browser: Browser, site: Site) -> None:
    page = page_of(browser, Person(site.url).sign_up("Noor"), **GUIDE)
    site.manage("shell", "--command", STORE_HISTORY, cwd=ROOT, check=True)
    page.goto("/players/Noor/")
    page.set_viewport_size({"width": 1024, "height": 720})
    page.locator("#solo-times").evaluate("box => box.scrollIntoView({ block: 'center' })")
    save(page, "solo-times")


def draw_new_room(browser: Browser, site: Site) -> None:
    """The home page of a first visit, and the room that one press makes."""
    visitor = Tab(browser.new_page(**GUIDE))
    visitor.page.goto(site.url)
    visitor.page.set_viewport_size({"width": 1120, "height": 880})
    save(visitor.page, "home")
    visitor.page.get_by_role("button", name="Play with friends").click()
    visitor.wait_until_connected()
    visitor.page.set_viewport_size({"width": 1024, "height": 540})
    save(visitor.page, "room")


def draw_one_device(browser: Browser, site: Site) -> None:
    device = Device(browser.new_page(base_url=site.url, **TABLET), "normal")
    page = device.page
    page.goto("/local/")
    page.locator("[name=count][value='4']").check()
    for seat, name in enumerate(("Mia", "Dad", "Grandma", "Leo")):
        page.locator(f"[name=name-{seat}]").fill(name)
    page.get_by_role("button", name="Start game").click()
    for finder in (0, 1, 2, 0, 3, 2, 0):
        device.find(finder)
        page.wait_for_timeout(2500)
    save(page, "one-device")


def draw_class(browser: Browser, site: Site) -> None:
    """The pupils' cards, and their teams and their race on the big screen."""
    teacher = Person(site.url).sign_up("Ms Okafor")
    club = teacher.post("clubs/", name="Class 4B", kind="class")
    laptop = Tab(page_of(browser, teacher, **GUIDE))
    laptop.page.goto(f"/clubs/{club['id']}/pupils/add/")
    laptop.page.get_by_label("Paste or type").fill("\n".join(PUPILS))
    expect(laptop.page.locator(".new-names li")).to_have_count(len(PUPILS))
    laptop.press("Add them, and make their cards")
    codes = laptop.page.locator(".log-in-cards code")
    expect(codes).to_have_count(len(PUPILS))
    save(laptop.page, "cards")

    sockets = []
    for code in codes.all_text_contents():
        pupil = Person(site.url, guest=False)
        sockets.append(pupil.connect(pupil.post("pupil-sessions/", code=code)["room"]))
    laptop.page.evaluate("dispatchEvent(new Event('beforeprint'))")  # Or leaving would ask first.
    laptop.press("Big screen")
    expect(laptop.page.locator(".arrivals li")).to_have_count(len(PUPILS))
    teacher.request("PATCH", f"rooms/{club['room']}/", teams=3)
    expect(laptop.page.locator(".lineups section")).to_have_count(3)
    save(laptop.page, "teams")
    teacher.request("PATCH", f"rooms/{club['room']}/", teams=0)
    laptop.press("Start game")
    for socket, finds in zip(sockets, (7, 3, 9, 2, 6, 1, 4, 2, 3), strict=True):
        socket.until(lambda socket=socket: socket.status == "playing")
        for _ in range(finds):
            socket.drain().claim_any()
    expect(laptop.page.get_by_text("The class has found 37 Sets")).to_be_visible()
    save(laptop.page, "big-screen")


def draw_tournament(browser: Browser, site: Site) -> None:
    organiser = Person(site.url).sign_up("Sam")
    start = (datetime.now(UTC) + timedelta(days=2)).replace(hour=19, minute=0, second=0)
    cup = organiser.post("tournaments/", name="Office cup", starts_at=start.isoformat())["id"]
    for name in ("Priya", "Tariq", "Willow"):
        Person(site.url).sign_up(name).post(f"tournaments/{cup}/join/")
    page = page_of(browser, organiser, **GUIDE)
    page.set_viewport_size({"width": 1024, "height": 790})
    page.goto(f"/tournaments/{cup}/")
    save(page, "tournament")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_program(*CHROMIUM))
        draw_icons(chromium)
        with Site(Path(folder), f"{folder}/static") as running:
            draw_preview(chromium, running)
            draw_new_room(chromium, running)
            draw_one_device(chromium, running)
            draw_class(chromium, running)
            draw_tournament(chromium, running)
            draw_game(chromium, running)
            draw_ending(chromium, running)
            draw_solo_times(chromium, running)
