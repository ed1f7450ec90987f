from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.engine import Cards
from games.engine.formats import Progress
from games.engine.handicaps import HANDICAPS, Handicap
from games.models.boards import Board
from games.models.fields import CardsField, hand_choices
from games.models.games import Game
from games.models.options import SPRINT_SECONDS
from games.models.teams import TeamScore

SPRINT_MS = SPRINT_SECONDS * 1000
# More than any deck holds.
COUNTLESS_SETS = 100_000


class Score(NamedTuple):
    """How far someone got in a game alone."""

    sets: int
    ms: int
    """The clock at the last of them."""
    is_cleared: bool

    @property
    def order(self) -> int:
        """A race's order as one number, lowest first. For a cleared deck it is just the time."""
        sets_short = 0 if self.is_cleared else COUNTLESS_SETS - self.sets
        return sets_short * SPRINT_MS + self.ms


class Exit(models.TextChoices):
    """How a player's part in a game ended, if not by playing to its end."""

    LEFT = "left", pgettext_lazy("how a player left a game", "Left")
    EXPELLED = "expelled", pgettext_lazy("how a player left a game", "Removed by a moderator")
    ENDED_GAME = "ended_game", pgettext_lazy("how a player left a game", "Ended the game")
    CLOSED_ROOM = "closed_room", pgettext_lazy("how a player left a game", "Closed the room")
    REMOVED_RIVAL = (
        "removed_rival",
        pgettext_lazy("how a player left a game", "Removed a rated player"),
    )
    AWAY = "away", pgettext_lazy("how a player left a game", "Went offline")
    REMOVED = "removed", pgettext_lazy("how a player left a game", "Removed")
    REMOVED_AHEAD = (
        "removed_ahead",
        pgettext_lazy("how a player left a game", "Removed while ahead"),
    )


# Only games begun in format 2 have these, or REMOVED_AHEAD. They stand even if the host plays on.
HOST_EXITS = (Exit.ENDED_GAME, Exit.CLOSED_ROOM, Exit.REMOVED_RIVAL)
FORFEITS = (Exit.LEFT, Exit.EXPELLED, *HOST_EXITS)


class Participant(models.Model):
    """One player's state in one game, as it is played. What the end decides is their Result."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="participants", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="participations", db_index=False)
    board = models.ForeignKey(Board, models.CASCADE, related_name="participants")
    is_entrant = models.BooleanField(default=False, help_text="Registered, and there at the deal.")
    is_starter = models.BooleanField(default=True, help_text="Neither late, nor withdrawn.")
    is_program = models.BooleanField(default=False, help_text="A token has scored for them.")
    has_left = models.BooleanField(default=False)
    has_cleared = models.BooleanField(default=False, help_text="A board of their own.")
    exit = models.CharField(max_length=15, choices=Exit, blank=True)
    points = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    last_move = models.PositiveSmallIntegerField(default=0, help_text="Its number breaks ties.")
    last_move_ms = models.PositiveBigIntegerField(default=0, help_text="The game's clock at it.")
    joined_ms = models.PositiveBigIntegerField(default=0, help_text="The clock at their deal.")
    hand = models.CharField(max_length=15, choices=hand_choices, blank=True)
    team = models.PositiveSmallIntegerField(default=0, help_text="From 1, or 0 for none.")
    locked_out_until = models.DateTimeField(null=True)
    hints = models.PositiveSmallIntegerField(default=0, help_text="Cards shown since that move.")
    hints_at_move = models.PositiveSmallIntegerField(default=0)
    turned = CardsField(default=(), help_text="Face-down cards turned up since that move.")
    turned_at_move = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["user", "-game"], name="history")]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_part_in_a_game")]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"

    @property
    def progress(self) -> Progress:
        return Progress(
            points=self.points,
            last_move=self.last_move,
            has_finished=self.board.is_over,
            has_left=self.has_left,
            has_forfeited=self.exit in FORFEITS,
            last_move_ms=self.last_move_ms,
            team=self.team,
            is_starter=self.is_starter,
        )

    @property
    def team_score(self) -> TeamScore | None:
        """Once a game in teams has ended."""
        return next((each for each in self.game.team_scores if each.number == self.team), None)

    @property
    def finish_ms(self) -> int | None:
        return self.last_move_ms if self.has_cleared else None

    @property
    def race_score(self) -> Score:
        return Score(self.points, self.last_move_ms, self.has_cleared)

    @property
    def solo_score(self) -> Score | None:
        """None unless their game alone was played to its end."""
        game = self.game
        if not game.is_completed:
            return None
        if game.format_rules.has_time_limit:
            return self.race_score
        return Score(self.points, game.duration_ms or 0, is_cleared=True)

    @property
    def duration_ms(self) -> int | None:
        """How long the game lasted for them."""
        return self.finish_ms or self.game.duration_ms

    @property
    def searching_since_ms(self) -> int:
        return max(self.last_move_ms, self.joined_ms)

    @property
    def handicap(self) -> Handicap | None:
        return HANDICAPS.get(self.hand)

    @property
    def cards_up(self) -> Cards:
        """Any move turns every card down again."""
        return self.turned if self.turned_at_move == self.board.move_count else ()

    @property
    def accuracy(self) -> float | None:
        return self.points / claims if (claims := self.points + self.misses) else None


class ComputerPlan(models.Model):
    """The claim that a computer is about to make. It has none while its game stands still."""

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True)
    cards = CardsField()
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{' '.join(self.cards)} at {self.due_at}"
