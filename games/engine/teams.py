"""The teams, and how players are dealt into them. formats.py says how they score."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from games.engine.marking import gettext_noop


class Team(NamedTuple):
    number: int
    name: str
    colour: str
    symbol: str
    """So that colour is never the only sign."""


TEAMS: Mapping[int, Team] = MappingProxyType(
    {
        team.number: team
        for team in (
            # Translators: This and the next five are the names of teams, as in “Team Fire”.
            Team(1, gettext_noop("Fire"), "coral", "fire"),
            Team(2, gettext_noop("Wave"), "sky", "wave"),
            Team(3, gettext_noop("Tree"), "olive", "tree"),
            Team(4, gettext_noop("Star"), "orchid", "star"),
            Team(5, gettext_noop("Sunshine"), "amber", "sun"),
            Team(6, gettext_noop("Moon"), "indigo", "moon"),
        )
    }
)


def even_teams(speeds: Sequence[float], count: int, *, is_averaged: bool) -> list[int]:
    """A team for each of these players. Sizes differ by one at most.

    They are dealt in rounds, quickest first, and in each round the weakest team picks first.
    """
    quickest_first = sorted(range(len(speeds)), key=lambda player: -speeds[player])
    strength = dict.fromkeys(range(1, count + 1), 0.0)
    teams = [0] * len(speeds)
    for start in range(0, len(speeds), count):
        players = quickest_first[start : start + count]
        # The few who are left over are the slowest, and would pull a weak team's average down.
        strongest_picks = is_averaged and len(players) < count
        picking = sorted(strength, key=strength.__getitem__, reverse=strongest_picks)
        for player, team in zip(players, picking, strict=False):
            teams[player] = team
            strength[team] += speeds[player]
    return teams
