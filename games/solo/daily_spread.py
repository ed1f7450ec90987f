"""How the times at one date's puzzle are spread, and where someone's own falls among them."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from games.models import DailyResult

# In seconds. They are the same every day, so that a player learns which band is a good one.
BAND_STARTS = (0, 30, 45, 60, 90, 120, 180, 300)
# With fewer, a percentage would say more than is known.
MIN_OTHERS = 5


class Band(NamedTuple):
    start: str
    end: str
    """As on a clock. The first band has no start, and the last no end."""
    players: int
    width: int
    """As a percentage of the fullest band's."""
    is_own: bool


@dataclass(frozen=True)
class Spread:
    bands: list[Band]
    players: int
    own_ms: int | None
    share_beaten: float | None
    """Of the other players, rounded down to a hundredth."""


def spread_of(day: date, viewer: User | None, unranked_ms: int | None = None) -> Spread:
    """It marks the viewer's fair first try, or failing that `unranked_ms`."""
    times = DailyResult.objects.filter(day=day, ms__isnull=False)
    own = times.filter(user=viewer).first() if viewer else None
    starts = [seconds * 1000 for seconds in BAND_STARTS]
    counts = times.filter(is_public=True).aggregate(
        slower=Count("ms", filter=Q(ms__gt=own.ms if own else 0)),
        **{f"from_{ms}": Count("ms", filter=Q(ms__gte=ms)) for ms in starts},
    )
    at_least = [counts[f"from_{ms}"] for ms in starts]
    players = [wider - narrower for wider, narrower in pairwise([*at_least, 0])]
    own_ms = own.ms if own else unranked_ms
    own_start = None if own_ms is None else max(ms for ms in starts if ms <= own_ms)
    clocks = [f"{seconds // 60}:{seconds % 60:02}" for seconds in BAND_STARTS[1:]]
    bands = [
        Band(start, end, count, round(100 * count / max(*players, 1)), ms == own_start)
        for ms, count, (start, end) in zip(
            starts, players, pairwise(["", *clocks, ""]), strict=True
        )
    ]
    others = sum(players) - bool(own and own.is_public)
    share = 100 * counts["slower"] // others / 100 if own and others >= MIN_OTHERS else None
    return Spread(bands, sum(players), own_ms, share)
