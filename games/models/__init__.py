from games.models.boards import Board, Move
from games.models.clubs import (
    Club,
    ClubKind,
    ClubStanding,
    Membership,
    PupilWeek,
    TeacherInvitation,
)
from games.models.dailies import DailyMark, DailyResult, DailyStreak
from games.models.friendships import Friendship, FriendshipStatus
from games.models.games import CasualReason, Game, Outcome, UnrankedReason
from games.models.homework import Task, TaskKind, TutorialStep
from games.models.invitations import Invitation, InvitationStatus
from games.models.moderation import Announcement, AuditEntry, Report
from games.models.notices import BeatenChallenge, Reminder, TrayChange
from games.models.origins import Origin
from games.models.participants import ComputerPlan, Exit, Participant
from games.models.queue import QueueEntry
from games.models.results import Result, Verdict
from games.models.rooms import Heartbeat, Message, Role, Room, RoomKind, Seat, Status, Visibility
from games.models.solo import Challenge, DailyPuzzle, FirstTry, Restart, SkippedDay
from games.models.statistics import (
    LeaderboardKind,
    PendingRebuild,
    Period,
    RatingChange,
    Standing,
    Statistics,
    TimePage,
)
from games.models.tournaments import Audience, Tournament, TournamentStatus
from games.models.training import TrainingBoard, TrainingRound
