"""The geometry of line charts, which templates/records/chart.html draws."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Literal

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from games.core.rendering.clock import clock
from games.engine.formats import Progress, Side
from games.engine.teams import TEAMS, Team
from games.models import Participant, Statistics
from games.records.review import FinishedGame

# The plot's edges within a drawing of 420 by 190.
LEFT, RIGHT, TOP, BOTTOM = 48, 404, 12, 160
GRID_LINES = 4
MAX_DOTS = 30
MAX_NAMED = 6
SYMBOL_GAP = 22


@dataclass(frozen=True)
class Line:
    points: list[tuple[float, float]]
    hue: str = ""
    name: str = ""
    """Given when there are several lines to tell apart."""
    weight: Literal["", "featured", "faint"] = ""
    team: Team | None = None

    @property
    def path(self) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in self.points)

    @property
    def dots(self) -> list[tuple[str, str]]:
        is_alone = not (self.name or self.weight)
        shown = self.points if len(self.points) <= MAX_DOTS and is_alone else self.points[-1:]
        return [(f"{x:.1f}", f"{y:.1f}") for x, y in shown]

    @property
    def symbol_at(self) -> str:
        """Near its end. Each team has its own distance, so that symbols on level lines all show."""
        x = max(self.points[-1][0] - SYMBOL_GAP * (self.team.number if self.team else 0), LEFT)
        y = min((y for left, y in self.points if left <= x), default=BOTTOM)
        return f"{x:.1f} {y:.1f}"


@dataclass(frozen=True)
class Chart:
    title: str
    summary: str
    lines: list[Line]
    grid: list[tuple[str, str]]
    """Each level line's height and label."""
    ends: tuple[str, str]
    """The labels of the two ends of the horizontal axis."""


class Scale:
    """Places values between round numbers."""

    def __init__(self, values: Sequence[float], min_step: float) -> None:
        rough = max((max(values) - min(values)) / GRID_LINES, min_step)
        magnitude = 10 ** math.floor(math.log10(rough))
        self.step = next(m * magnitude for m in (1, 2, 5, 10) if m * magnitude >= rough)
        self.first = math.floor(min(values) / self.step)
        self.last = max(math.ceil(max(values) / self.step), self.first + 1)

    def y(self, value: float) -> float:
        return float(
            BOTTOM - (BOTTOM - TOP) * (value / self.step - self.first) / (self.last - self.first)
        )

    def grid(self, label: Callable[[float], str]) -> list[tuple[str, str]]:
        levels = (step * self.step for step in range(self.first, self.last + 1))
        return [(f"{self.y(level):.1f}", label(level)) for level in levels]


def x_at(share: float) -> float:
    return LEFT + (RIGHT - LEFT) * share


def for_profile(row: Statistics, zone: tzinfo) -> list[Chart]:
    charts = []
    if row.rating is not None:
        charts.append(_trend(_("Rating"), row.rating_trend, zone, 10, _whole, row.rating))
    if row.pace_trend:
        title = _("Time to find each %(pattern)s") % {"pattern": row.rules.pattern.name}
        charts.append(_trend(title, row.pace_trend, zone, 100, _seconds))
    return charts


def _whole(value: float) -> str:
    return f"{value:.0f}"


def _seconds(ms: float) -> str:
    return _("%(seconds)s s") % {"seconds": number_format(f"{round(ms / 1000, 1):g}")}


def _trend(
    title: str,
    runs: list[list[int]],
    zone: tzinfo,
    min_step: float,
    label: Callable[[float], str],
    latest: float | None = None,
) -> Chart:
    """Games are evenly spaced, since people play in bursts that a calendar would squash."""
    values = [total / count for _, total, count in runs]
    if latest is not None:
        values[-1] = latest
    scale = Scale(values, min_step)
    shares = [i / (len(values) - 1) for i in range(len(values))] if len(values) > 1 else [0.5]
    first, last = (datetime.fromtimestamp(run[0], zone) for run in (runs[0], runs[-1]))
    return Chart(
        title=title,
        # Translators: A chart’s first and last values, which are ratings or times.
        summary=_("From %(first)s to %(last)s")
        % {"first": label(values[0]), "last": label(values[-1])},
        lines=[Line([(x_at(share), scale.y(v)) for share, v in zip(shares, values, strict=True)])],
        grid=scale.grid(label),
        ends=(date_format(first), date_format(last)),
    )


def race(record: FinishedGame) -> Chart | None:
    """Each side's score against the game's clock. The leaders and the featured side are named."""
    if not record.moves:
        return None
    length = max(record.game.duration_ms or 0, 1)
    featured = next(side for side in record.sides if record.featured in side.members)
    named = [featured, *(side for side in record.sides if side is not featured)][:MAX_NAMED]
    scale = Scale([0, *(side.progress.points for side in record.sides)], min_step=1)
    lines, scores = [], []
    for side in record.sides:
        corners = _corners(record, side, length)
        points = [(x_at(min(ms / length, 1)), scale.y(value)) for ms, value in corners]
        name, hue = _name(side), record.colours[side.members[0].user_id]
        if side in named:
            team = TEAMS.get(side.progress.team)
            lines.append(Line(points, hue, name, "featured" if side is featured else "", team))
        else:
            lines.append(Line(points, weight="faint"))
        scores.append(f"{name} {floatformat(side.progress.points, -2)}")
    ends = clock(0), clock(length)
    return Chart(_("Sets found over time"), ", ".join(scores), lines, scale.grid(_whole), ends)


def _corners(record: FinishedGame, side: Side[Participant], length: int) -> list[tuple[int, float]]:
    """A step at each of the side's moves."""
    game, most = record.game, record.game.most_claims
    so_far = {p.pk: Progress(is_starter=p.is_starter) for p in side.members}
    corners: list[tuple[int, float]] = [(min(each.joined_ms for each in side.members), 0)]
    for move in record.moves:
        if before := so_far.get(move.participant_id):
            has_finished = move.ms == move.participant.finish_ms
            now = before._replace(points=before.points + 1, has_finished=has_finished)
            so_far[move.participant_id] = now
            if game.has_teammates:
                now = game.format_rules.pool(list(so_far.values()), most)
            corners += [(move.ms, corners[-1][1]), (move.ms, now.points)]
    return [*corners, (max(each.finish_ms or length for each in side.members), corners[-1][1])]


def _name(side: Side[Participant]) -> str:
    if number := side.progress.team:
        return _(TEAMS[number].name)
    return ", ".join(str(each.user) for each in side.members[:MAX_NAMED])
