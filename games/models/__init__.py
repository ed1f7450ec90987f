from games.models.boards import Board, Move
from games.models.challenges import Challenge, FirstTry
from games.models.chat import Message
from games.models.computers import ComputerPlan
from games.models.daily import DailyPuzzle
from games.models.games import CasualReason, Game, Outcome, UnrankedReason
from games.models.heartbeat import Heartbeat
from games.models.leaderboards import LeaderboardKind, Period, Standing
from games.models.moderation import Announcement, AuditEntry, Report
from games.models.origins import Origin
from games.models.participants import Exit, Participant
from games.models.results import Result, Verdict
from games.models.rooms import Role, Room, Seat, Status, Visibility
from games.models.solo import Restart
from games.models.statistics import RatingChange, Statistics

__all__ = [
    "Announcement",
    "AuditEntry",
    "Board",
    "CasualReason",
    "Challenge",
    "ComputerPlan",
    "DailyPuzzle",
    "Exit",
    "FirstTry",
    "Game",
    "Heartbeat",
    "LeaderboardKind",
    "Message",
    "Move",
    "Origin",
    "Outcome",
    "Participant",
    "Period",
    "RatingChange",
    "Report",
    "Restart",
    "Result",
    "Role",
    "Room",
    "Seat",
    "Standing",
    "Statistics",
    "Status",
    "UnrankedReason",
    "Verdict",
    "Visibility",
]
