"""A room's teams: who is in each, and how they stand."""

from collections import Counter
from typing import NamedTuple

from accounts.names.alphabet import alphabetical
from games.core.queries.room_state import RoomState
from games.core.rendering.scores import RosterLine
from games.engine.teams import TEAMS, Team
from games.models.teams import TeamScore, score_teams


class Lineup(NamedTuple):
    team: Team
    members: tuple[RosterLine, ...]
    """By name."""


def team_scores(state: RoomState) -> tuple[TeamScore, ...]:
    """Of the game on show, best first. Hidden scores come in an order that gives nothing away."""
    game = state.game
    if game is None:
        return tuple(score_teams([], state.room.teams))
    if game.ended_at or not game.teams:
        return tuple(game.team_scores)
    everyone = state.participants.values()
    if game.is_hiding_scores:
        # A latecomer who has gone is among them only if they scored.
        sizes = Counter(each.team for each in everyone if each.is_starter or not each.has_left)
        return tuple(TeamScore(team, None, sizes[team]) for team in range(1, game.teams + 1))
    return tuple(score_teams(game.sides(everyone), game.teams))


def lineups(count: int, players: tuple[RosterLine, ...]) -> tuple[Lineup, ...]:
    """Of the first `count` teams. Their lines have no scores, so that no move changes them."""
    seated = [RosterLine(line.person, line.seat) for line in players if line.seat] if count else []
    seated.sort(key=lambda line: alphabetical(line.person.name))
    return tuple(
        Lineup(team, tuple(line for line in seated if line.person.team == team))
        for team in list(TEAMS.values())[:count]
    )
