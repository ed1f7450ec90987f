from django.db import models

from accounts.models import User
from games.engine import Cards
from games.engine.formats import Progress
from games.models.boards import Board
from games.models.fields import CardsField
from games.models.games import Game


class Participant(models.Model):
    """One player's state in one game, as it is played. What the end decides is their Result."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="participants", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="participations", db_index=False)
    board = models.ForeignKey(Board, models.CASCADE, related_name="participants")
    is_entrant = models.BooleanField(default=False, help_text="Registered, and there at the deal.")
    has_left = models.BooleanField(default=False)
    points = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    last_move = models.PositiveSmallIntegerField(default=0, help_text="Its number breaks ties.")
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
        return Progress(self.points, self.last_move, self.board.is_over, self.has_left)

    @property
    def cards_up(self) -> Cards:
        """Any move turns every card down again."""
        return self.turned if self.turned_at_move == self.board.move_count else ()

    @property
    def accuracy(self) -> float | None:
        return self.points / claims if (claims := self.points + self.misses) else None
