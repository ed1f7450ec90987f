"""Tells a script's pace from a person's. docs/records.md gives the rule and its margins."""

from collections.abc import Sequence

from games.engine import Mode

MIN_FINDS = 5
MIN_AVERAGE_MS = 1000
SMALL_DECK = 27
MIN_AVERAGE_MS_SMALL_DECK = 600
# The least time in which so many finds in a row can be made.
MIN_RUN_MS = {5: 1000, 10: 4000}


def is_inhuman(mode: Mode, times: Sequence[int]) -> bool:
    """`times` is what the clock showed at each of one player's moves.

    Single finds prove nothing, since people line up their next claim while making this one.
    """
    if len(times) < MIN_FINDS:
        return False
    floor = MIN_AVERAGE_MS_SMALL_DECK if len(mode.deck) <= SMALL_DECK else MIN_AVERAGE_MS
    return times[-1] / len(times) < floor or any(
        end - start < least
        for length, least in MIN_RUN_MS.items()
        for start, end in zip(times, times[length:], strict=False)
    )
