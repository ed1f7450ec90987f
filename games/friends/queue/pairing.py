"""Who is paired with whom. It has no database or clock, so a test can simulate a crowd."""

import math
from collections.abc import Iterable
from typing import NamedTuple

FIRST_RANGE = 25
DOUBLES_EVERY_SECONDS = 2
ANYONE_AFTER_SECONDS = 6


class Seeker(NamedTuple):
    id: int
    rating: float
    seconds_waited: float
    is_at_front: bool = False

    @property
    def range(self) -> float:
        """How far from their own rating an opponent's may be."""
        if self.is_at_front or self.seconds_waited >= ANYONE_AFTER_SECONDS:
            return math.inf
        return FIRST_RANGE * math.pow(2, self.seconds_waited / DOUBLES_EVERY_SECONDS)


def choose_opponent(seeker: Seeker, others: Iterable[Seeker]) -> Seeker | None:
    """Whoever is at the front, or else the closest rating within the range of either."""

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    return min(
        (other for other in others if gap(other) <= max(seeker.range, other.range)),
        key=lambda other: (not other.is_at_front, gap(other), -other.seconds_waited),
        default=None,
    )
