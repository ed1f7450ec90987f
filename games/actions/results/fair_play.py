"""Tells a script's pace from a person's. docs/playing.md gives the rule and its margins."""

from collections.abc import Sequence

from games.engine import Mode

MIN_FINDS = 5
MIN_AVERAGE_MS = 1000
SMALL_DECK = 27
MIN_AVERAGE_MS_SMALL_DECK = 600
RUN_LENGTH = 10
MIN_RUN_MS = 4000


def is_inhuman(mode: Mode, times: Sequence[int]) -> bool:
    """`times` is what the clock showed at each of one player's moves.

    Single finds prove nothing, since people line up their next claim while making this one.
    """
    if len(times) < MIN_FINDS:
        return False
    floor = MIN_AVERAGE_MS_SMALL_DECK if len(mode.deck) <= SMALL_DECK else MIN_AVERAGE_MS
    runs = (end - start for start, end in zip(times, times[RUN_LENGTH:], strict=False))
    return times[-1] / len(times) < floor or any(run < MIN_RUN_MS for run in runs)
