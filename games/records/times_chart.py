"""The geometry of a profile's chart of solo times, which templates/records/times_chart.html draws.

All the dots are one path, since thousands of elements would be slow to render and to lay out.
static/js/times-chart.js finds the one that is pointed at.
"""

import math
from collections.abc import Sequence
from datetime import datetime, tzinfo
from itertools import pairwise
from typing import NamedTuple

from games.core.rendering.clock import clock
from games.models.solo import SoloTime

# The plot is a square with sides this long, which the page stretches to fit.
SIDE = 10_000
GRID_STEPS_SECONDS = (1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600)
MOST_GRID_STEPS = 5
LEAST_SPAN_MS = 4000
FEW_GAMES, MANY_GAMES = 20, 400
TABLE_ROWS = 20


class Dot(NamedTuple):
    x: int
    y: int
    ms: int
    time: SoloTime


class TableRow(NamedTuple):
    """Some games in a row."""

    first: SoloTime
    last: SoloTime
    fastest: SoloTime
    ended_at: datetime


class TimesChart:
    """Games are evenly spaced, since people play in bursts that a calendar would squash."""

    def __init__(self, times: Sequence[SoloTime], zone: tzinfo) -> None:
        """One of the times at least must be of a finished game."""
        self._zone = zone
        finished = [(time.ms, time) for time in times if time.ms is not None]
        lowest = min(min(ms, time.best_ms or ms) for ms, time in finished)
        self._levels = _grid_levels(lowest, _highest_to_show([ms for ms, _ in finished]))
        gaps = len(finished) - 1
        self.dots = [
            Dot(SIDE * place // gaps if gaps else SIDE // 2, self._y(ms), ms, time)
            for place, (ms, time) in enumerate(finished)
        ]
        self.first, self.last = self.dots[0].time, self.dots[-1].time
        self.first_at, self.last_at = self._moment(self.first), self._moment(self.last)
        self.fastest_ms = min(ms for ms, _ in finished)

    @property
    def density(self) -> str:
        count = len(self.dots)
        return "few" if count <= FEW_GAMES else "some" if count <= MANY_GAMES else "many"

    @property
    def grid(self) -> list[tuple[str, str]]:
        """Each level line's distance from the top, and its label without the tenths."""
        return [(f"{100 * self._y(ms) / SIDE:g}%", clock(ms)[:-2]) for ms in self._levels]

    @property
    def dots_path(self) -> str:
        return _points([dot for dot in self.dots if dot.ms <= self._levels[-1]])

    @property
    def records_path(self) -> str:
        return _points([dot for dot in self.dots if dot.ms == dot.time.best_ms and dot.y])

    @property
    def too_slow(self) -> list[str]:
        """How far along the top edge each game is that lies above the scale."""
        return [f"{100 * dot.x / SIDE:g}%" for dot in self.dots if dot.ms > self._levels[-1]]

    @property
    def best_path(self) -> str:
        steps = (
            f"H{dot.x}V{self._y(dot.ms)}"
            for before, dot in pairwise(self.dots)
            if dot.time.best_ms != before.time.best_ms
        )
        return f"M{self.dots[0].x} {self._y(self.first.best_ms or 0)}{''.join(steps)}H{SIDE}"

    @property
    def average_paths(self) -> tuple[str, str]:
        """The line, and what bridges its gaps where unfinished games left no average."""
        line, bridges = [], []
        last_place, last_point = None, ""
        for place, dot in enumerate(self.dots):
            if dot.time.average_of_12_ms is None:
                continue
            point = f"{dot.x} {self._y(dot.time.average_of_12_ms)}"
            if last_place == place - 1:
                line.append(f"L{point}")
            else:
                line.append(f"M{point}h1")
                if last_point:
                    bridges.append(f"M{last_point}L{point}")
            last_place, last_point = place, point
        return "".join(line), "".join(bridges)

    @property
    def for_script(self) -> str:
        return ",".join(
            f"{x} {y} {time.number} {time.game} {time.ended} {ms} "
            f"{time.average_of_12_ms or ''} {time.best_ms}"
            for x, y, ms, time in self.dots
        )

    @property
    def table(self) -> list[TableRow]:
        """Newest first. Each row has one game, or as many as keeps the table short."""
        size = math.ceil(len(self.dots) / TABLE_ROWS)
        runs = (self.dots[max(end - size, 0) : end] for end in range(len(self.dots), 0, -size))
        return [
            TableRow(
                first=run[0].time,
                last=run[-1].time,
                fastest=min(run, key=lambda dot: dot.ms).time,
                ended_at=self._moment(run[-1].time),
            )
            for run in runs
        ]

    def _y(self, ms: int) -> int:
        low, high = self._levels[0], self._levels[-1]
        return SIDE * (high - min(ms, high)) // (high - low)

    def _moment(self, time: SoloTime) -> datetime:
        return datetime.fromtimestamp(time.ended, self._zone)


def _points(dots: Sequence[Dot]) -> str:
    """A stroke this short, with round ends, is a circle however the plot is stretched."""
    return "".join(f"M{dot.x} {dot.y}h1" for dot in dots)


def _highest_to_show(times: Sequence[int]) -> int:
    """A game far slower than the rest would flatten them. With only a few, far is further."""
    usual = sorted(times)[(len(times) - 1) * 95 // 100]
    limit = usual * (2.5 if len(times) <= FEW_GAMES else 1.2)
    return max(ms for ms in times if ms <= limit)


def _grid_levels(low: int, high: int) -> range:
    """Round times in milliseconds, from below the one to above the other."""
    if high - low < LEAST_SPAN_MS:
        low, high = max(low - LEAST_SPAN_MS // 2, 0), high + LEAST_SPAN_MS // 2
    rough = (high - low) / 1000 / MOST_GRID_STEPS
    hours = 3600 * math.ceil(rough / 3600)
    step = 1000 * next((each for each in GRID_STEPS_SECONDS if each >= rough), hours)
    return range(low // step * step, (high // step + 1) * step + 1, step)
