from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from accounts.models import User
from games.engine import MODES, Mode, Table, deal
from games.models.codes import GAME_SLUG_LENGTH, new_game_slug
from games.models.fields import CardsField, mode_choices


class Outcome(models.TextChoices):
    COMPLETED = "completed"
    ENDED_EARLY = "ended_early", "Ended early"
    ABANDONED = "abandoned"


class Game(models.Model):
    """One deck played in a room. The deck and the moves replay to the table stored here."""

    slug = models.CharField(max_length=GAME_SLUG_LENGTH, unique=True, default=new_game_slug)
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="games")
    mode = models.CharField(max_length=20, choices=mode_choices)
    deck = CardsField(help_text="In dealing order. Secret until the game is over.")
    board = CardsField()
    previous = CardsField()
    cards_left = models.PositiveSmallIntegerField()
    move_count = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="an_ended_game_has_an_outcome",
                condition=Q(ended_at=None, outcome="")
                | Q(ended_at__isnull=False, outcome__in=Outcome.values),
            )
        ]

    def __str__(self) -> str:
        return f"{self.rules.name} game {self.slug}"

    @property
    def rules(self) -> Mode:
        return MODES[self.mode]

    @property
    def table(self) -> Table:
        undealt = self.deck[len(self.deck) - self.cards_left :]
        return Table(self.rules, undealt, self.board, self.previous)

    @table.setter
    def table(self, table: Table) -> None:
        self.board, self.previous, self.cards_left = table.board, table.previous, len(table.deck)

    @property
    def duration_ms(self) -> int | None:
        return self.ms_at(self.ended_at) if self.ended_at else None

    def ms_at(self, moment: datetime) -> int:
        """What the game's clock shows at this moment."""
        return max((moment - self.started_at) // timedelta(milliseconds=1), 0)

    def replay(self, moves: Iterable["Move"]) -> Iterator[Table]:
        """The opening table, and then the table after each move."""
        table = deal(self.rules, self.deck)
        yield table
        for move in moves:
            table = table.claim(move.cards)
            yield table


class Score(models.Model):
    """One player's part in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scores", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="scores")
    points = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    last_move = models.PositiveSmallIntegerField(default=0, help_text="Its number breaks ties.")
    joined_late = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    rank = models.PositiveSmallIntegerField(null=True, help_text="Set when the game ends.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_score_in_a_game")]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"

    @property
    def order(self) -> tuple[int, int]:
        """Sorts the best first: by points, then by who reached them first."""
        return -self.points, self.last_move


class Move(models.Model):
    """A claim that scored."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    score = models.ForeignKey(Score, models.CASCADE, related_name="moves")
    cards = CardsField()
    ms = models.PositiveBigIntegerField(help_text="The game's clock when it was made.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="moves_are_in_turn")]

    def __str__(self) -> str:
        return f"Move {self.number}: {' '.join(self.cards)}"
