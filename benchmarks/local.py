"""Times each deal of the game on one device, in Chromium with its CPU slowed four times."""

import argparse
import statistics

from playwright.sync_api import Page, sync_playwright

from benchmarks.sites import back_end, machine, print_table
from tests.local.playing import TABLET, Device
from tests.support.services import CHROMIUM, find_program

SLOWDOWN = 4
FRAME_MS = 1000 / 60
# Timed in the page, from when a tap reaches it until its handlers have run and the page is laid
# out. `isInFirstFrame` says whether the next frame that the browser draws has the new cards.
STOPWATCH = """
const board = () => [...document.querySelectorAll("#board > *")].map((c) => c.dataset.card).join();
let before, tappedAt;
addEventListener("pointerdown", () => ([before, tappedAt] = [board(), performance.now()]), true);
addEventListener("pointerdown", () => {
  document.body.getBoundingClientRect();
  const [old, ms] = [before, performance.now() - tappedAt];
  requestAnimationFrame(() => (window.lastTap = { ms, isInFirstFrame: board() !== old }));
});
"""
AFTER_A_FRAME = "new Promise((done) => requestAnimationFrame(() => done(window.lastTap)))"


def play(page: Page, mode: str, deals: int) -> list[dict[str, float]]:
    device = Device(page).deal(players=2, mode=mode)
    taps = []
    for _ in range(deals):
        if device.status == "finished":
            device.deal(players=2, mode=mode)
        *first, last = device.a_set()
        device.touch(first, seat=0)
        page.evaluate(AFTER_A_FRAME)
        device.touch([last])
        tap = page.evaluate(AFTER_A_FRAME)
        # The last Set brings the ending, and no cards.
        if device.status == "playing":
            taps.append(tap)
    return taps


def measure(deals: int) -> None:
    with back_end("sqlite") as services, services.site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_program(*CHROMIUM))
        context = browser.new_context(base_url=site.url, **TABLET)
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        rows = []
        for mode in ("normal", "shuffle", "4set"):
            taps = play(page, mode, deals)
            frames = [tap["ms"] / FRAME_MS for tap in taps]
            in_time = f"{sum(tap['isInFirstFrame'] for tap in taps)} of {len(taps)}"
            rows.append([mode, in_time, f"{statistics.median(frames):.2f}", f"{max(frames):.2f}"])
        print_table(["mode", "in the next frame", "median work, in frames", "worst"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20)
    print(f"{__doc__} {machine()}.\n")
    measure(parser.parse_args().deals)
