"""Times dealing and judging in every mode."""

import random
import time
from statistics import quantiles

from benchmarks.sites import machine, print_table
from games.engine import MODES, Mode, deal

STEPS = 5000


def step_times(mode: Mode) -> list[float]:
    """Milliseconds for each opening deal, and for each claim with the dealing that follows."""
    chance, times = random.Random(1), []
    while len(times) < STEPS:
        deck = chance.sample(mode.deck, len(mode.deck))
        started = time.perf_counter()
        table = deal(mode, deck)
        while True:
            is_over = table.is_over
            times.append((time.perf_counter() - started) * 1000)
            if is_over:
                break
            cards = chance.choice(table.valid_claims())
            started = time.perf_counter()
            table = table.claim(cards)
    return times


if __name__ == "__main__":
    cuts = {mode.name: quantiles(step_times(mode), n=100) for mode in MODES.values()}
    print(f"{STEPS:,} steps a mode, {machine()}.\n")
    print_table(
        ["mode", "p50, ms", "p99, ms", "p99 × Normal's"],
        [
            [name, f"{c[49]:.2f}", f"{c[98]:.2f}", f"{c[98] / cuts['Normal'][98]:.1f}"]
            for name, c in cuts.items()
        ],
    )
