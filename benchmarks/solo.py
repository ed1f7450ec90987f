"""Times solo play in Chromium, through a proxy that adds 200 ms to each round trip."""

import argparse
import statistics
import time

from playwright.sync_api import Browser, sync_playwright

from benchmarks.sites import back_end, machine, print_table
from tests.support.clients import valid_claims
from tests.support.links import Link
from tests.support.services import CHROMIUM, find_program
from tests.support.tabs import LAPTOP, Tab

ROUND_TRIP_SECONDS = 0.2
CLAIMS_A_VISIT = 10
# Timed in the page: from the click, or from a claim's last tap, to the frame with its cards.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
const board = () => [...document.querySelectorAll("#board > *")].map((c) => c.dataset.card).join();
let [shown, tappedAt] = ["", null];
window.deals = [];
addEventListener("click", () => (sessionStorage.clickedAt ??= now()), true);
addEventListener("pointerdown", (tap) => (tappedAt = performance.timeOrigin + tap.timeStamp), true);
new MutationObserver(() => {
  if (board() === shown) return;
  shown = board();
  requestAnimationFrame(() =>
    setTimeout(() => deals.push(now() - (tappedAt ?? sessionStorage.clickedAt))),
  );
}).observe(document, { childList: true, subtree: true });
"""


def visit(
    browser: Browser, url: str, reading_seconds: float | None, *, has_worker: bool = True
) -> list[float]:
    """Returns the milliseconds to the first board, and then to each deal.

    The cache starts empty. With no `reading_seconds`, the visitor comes back a second time.
    """
    workers = "allow" if has_worker else "block"
    with browser.new_context(base_url=url, service_workers=workers, **LAPTOP) as context:
        context.add_init_script(STOPWATCH)
        tab = Tab(context.new_page())
        tab.page.goto("/")
        if reading_seconds is None:
            if has_worker:
                tab.page.wait_for_selector("[data-stored]", timeout=90_000)
            tab.page.wait_for_load_state("networkidle")
            tab.page.goto("/")
        time.sleep(2 if reading_seconds is None else reading_seconds)
        tab.press("Play solo")
        for deals in range(1, CLAIMS_A_VISIT + 1):
            tab.page.wait_for_function("count => window.deals?.length >= count", arg=deals)
            tab.select(*valid_claims("normal", tab.board)[0])
            tab.wait_for_moves(deals)
        return tab.page.evaluate("deals")


def measure(visits: int) -> None:
    with (
        back_end("sqlite") as services,
        services.site() as site,
        Link(site.workers[0].port, ROUND_TRIP_SECONDS, has_handshake=True) as link,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_program(*CHROMIUM))
        visit(browser, site.url, 0)  # A worker's first page compiles its templates.
        rows, deals, plain_deals = [], [], []
        # The service worker begins its downloads 2 seconds after the page has loaded.
        for seconds in (0, 2, 4, None):
            runs, plain_runs = [], []
            for _ in range(visits):
                runs.append(visit(browser, link.url, seconds))
                plain_runs.append(visit(browser, link.url, seconds, has_worker=False))
            when = "on a second visit" if seconds is None else f"after {seconds} s on the page"
            name = f"round trips to a live board, {when}"
            rows.append([name, *_of(_trips(runs), _trips(plain_runs))])
            deals += [ms for run in runs for ms in run[1:]]
            plain_deals += [ms for run in plain_runs for ms in run[1:]]
        rows.append(["ms from the last tap to the new cards", *_of(deals, plain_deals)])
        print_table(["measure", "median", "worst", "times the median with no service worker"], rows)


def _trips(runs: list[list[float]]) -> list[float]:
    return [run[0] / 1000 / ROUND_TRIP_SECONDS for run in runs]


def _of(values: list[float], plain: list[float]) -> list[str]:
    median = statistics.median(values)
    return [f"{median:.1f}", f"{max(values):.1f}", f"{median / statistics.median(plain):.2f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5)
    print(f"{__doc__} {machine()}.\n")
    measure(parser.parse_args().visits)
