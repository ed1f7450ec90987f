from games.models.chat import Message
from games.models.daily import DailyPuzzle
from games.models.games import Game, Help, Move, Outcome, Score, Verdict
from games.models.leaderboards import LeaderboardKind, Period, Standing
from games.models.moderation import Announcement, AuditEntry, Report
from games.models.rooms import Role, Room, Seat, Status, Visibility
from games.models.statistics import RatingChange, Statistics

__all__ = [
    "Announcement",
    "AuditEntry",
    "DailyPuzzle",
    "Game",
    "Help",
    "LeaderboardKind",
    "Message",
    "Move",
    "Outcome",
    "Period",
    "RatingChange",
    "Report",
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
