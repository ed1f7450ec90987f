"""How a game's teams stand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.formats import Side
from games.engine.teams import TEAMS, Team


class TeamScore(NamedTuple):
    """A finished game stores these as lists, so a new field goes last and needs a default."""

    number: int
    score: float | None = 0
    """None while it is hidden."""
    size: int = 0
    rank: int | None = None
    """None while it is hidden, and for a team with nobody in it."""
    has_won_tie: bool = False
    """Whether only reaching its score first puts it above another."""

    @property
    def team(self) -> Team:
        return TEAMS[self.number]


def score_teams(sides: Sequence[Side[Any]], count: int) -> list[TeamScore]:
    """Each of a game's `count` teams, best first. Those with nobody in them come last."""
    scores = [
        TeamScore(team, side.progress.points, len(side.members), side.rank, side.has_won_tie)
        for side in sides
        if (team := side.progress.team)
    ]
    played = {each.number for each in scores}
    return scores + [TeamScore(number) for number in range(1, count + 1) if number not in played]
