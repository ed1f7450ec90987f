from games.models.games import Game, Help, Move, Outcome, Score, Verdict
from games.models.leaderboards import Kind, Period, Standing
from games.models.rooms import Role, Room, Seat, Status, Visibility
from games.models.statistics import RatingChange, Statistics

__all__ = [
    "Game",
    "Help",
    "Kind",
    "Move",
    "Outcome",
    "Period",
    "RatingChange",
    "Role",
    "Room",
    "Score",
    "Seat",
    "Standing",
    "Statistics",
    "Status",
    "Verdict",
    "Visibility",
]
