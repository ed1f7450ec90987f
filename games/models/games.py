from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from statistics import median

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from games.engine import MODES, Cards, Mode, Table, deal
from games.models.codes import GAME_SLUG_LENGTH, new_game_slug
from games.models.fields import CardsField, mode_choices


class Outcome(models.TextChoices):
    COMPLETED = "completed"
    ENDED_EARLY = "ended_early", "Ended early"
    ABANDONED = "abandoned"


class Help(models.TextChoices):
    """What makes a game unfit to rank or rate."""

    PRACTICE = "practice"
    COMPUTER = "computer", "Against the computer"
    REPLAY = "replay", "A known deck"
    PROGRAM = "program", "Played by a program"


class Verdict(models.TextChoices):
    FAIR = "fair"
    HELD = "held", "Held for review"
    VOID = "void", "Voided"


class Game(models.Model):
    """One deck played in a room. The deck and the moves replay to the table stored here."""

    slug = models.CharField(max_length=GAME_SLUG_LENGTH, unique=True, default=new_game_slug)
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="games")
    mode = models.CharField(max_length=20, choices=mode_choices)
    deck = CardsField(help_text="In dealing order. Secret until the game is over.")
    board = CardsField()
    previous = CardsField()
    found = CardsField(default=(), help_text="The table's found claims, end to end.")
    cards_left = models.PositiveSmallIntegerField()
    move_count = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(help_text="Moved on by the length of each pause.")
    paused_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    player_count = models.PositiveSmallIntegerField(default=0, help_text="Set when it ends.")
    was_public = models.BooleanField(default=False, help_text="Whether its room was.")
    help = models.CharField(max_length=10, choices=Help, blank=True)
    puzzle_day = models.DateField(null=True, help_text="Whose daily puzzle it is.")
    is_rating_settled = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["puzzle_day"], condition=Q(puzzle_day__isnull=False), name="dailies"
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="an_ended_game_has_an_outcome",
                condition=Q(ended_at=None, outcome="")
                | Q(ended_at__isnull=False, outcome__in=Outcome.values),
            )
        ]

    def __str__(self) -> str:
        return f"{self.rules.name} game {self.slug}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def is_solo(self) -> bool:
        return self.player_count == 1

    @property
    def is_completed(self) -> bool:
        return self.outcome == Outcome.COMPLETED

    @property
    def rules(self) -> Mode:
        return MODES[self.mode]

    @property
    def table(self) -> Table:
        undealt = self.deck[len(self.deck) - self.cards_left :]
        size = self.rules.pattern.size
        found = tuple(self.found[start : start + size] for start in range(0, len(self.found), size))
        return Table(self.rules, undealt, self.board, self.previous, found)

    @table.setter
    def table(self, table: Table) -> None:
        self.board, self.previous, self.cards_left = table.board, table.previous, len(table.deck)
        self.found = sum(table.found, ())

    @property
    def duration_ms(self) -> int | None:
        return self.ms_at(self.ended_at) if self.ended_at else None

    def ms_at(self, moment: datetime) -> int:
        """What the game's clock shows at this moment."""
        return max((moment - self.started_at) // timedelta(milliseconds=1), 0)

    def resume(self, now: datetime) -> None:
        if self.paused_at:
            self.started_at, self.paused_at = self.started_at + (now - self.paused_at), None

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
    user = models.ForeignKey(User, models.PROTECT, related_name="scores", db_index=False)
    points = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    last_move = models.PositiveSmallIntegerField(default=0, help_text="Its number breaks ties.")
    is_entrant = models.BooleanField(default=False, help_text="Registered, and there at the deal.")
    has_left = models.BooleanField(default=False)
    locked_out_until = models.DateTimeField(null=True)
    hints = models.PositiveSmallIntegerField(default=0, help_text="Cards shown since that move.")
    hints_at_move = models.PositiveSmallIntegerField(default=0)
    turned = CardsField(default=(), help_text="Face-down cards turned up since that move.")
    turned_at_move = models.PositiveSmallIntegerField(default=0)
    plan = CardsField(default=(), help_text="A computer's next claim.")
    plan_at = models.DateTimeField(null=True)
    rank = models.PositiveSmallIntegerField(null=True, help_text="Set when the game ends.")
    find_ms = models.JSONField(default=list, help_text="For each move, the time since the last.")
    insight = models.JSONField(default=dict, help_text="The kinds of Set found and on offer.")
    verdict = models.CharField(max_length=4, choices=Verdict, default=Verdict.FAIR)
    is_personal_best = models.BooleanField(default=False)

    # How things stood when the game was rated, so that a ruling can rate it again.
    rated_place = models.PositiveSmallIntegerField(null=True)
    prior_mu = models.FloatField(null=True)
    prior_sigma = models.FloatField(null=True)
    rating_change = models.FloatField(null=True, help_text="With any corrections.")

    class Meta:
        verbose_name = "result"
        indexes = [
            models.Index(fields=["user", "-game"], name="history"),
            models.Index(fields=["id"], condition=Q(verdict=Verdict.HELD), name="held_results"),
        ]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_score_in_a_game")]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"

    @property
    def order(self) -> tuple[int, int]:
        """Sorts the best first: by points, then by who reached them first."""
        return -self.points, self.last_move

    @property
    def cards_up(self) -> Cards:
        """Any move turns every card down again."""
        return self.turned if self.turned_at_move == self.game.move_count else ()

    @property
    def is_win(self) -> bool:
        return self.rank == 1 and self.game.is_completed and not self.game.is_solo

    @property
    def is_ranked(self) -> bool:
        """Whether it counts for records and leaderboards."""
        return self.verdict == Verdict.FAIR and self.game.is_completed and not self.game.help

    @property
    def accuracy(self) -> float | None:
        return self.points / claims if (claims := self.points + self.misses) else None

    @property
    def pace_ms(self) -> int | None:
        return round(median(self.find_ms)) if self.find_ms else None

    @property
    def rating_after(self) -> float | None:
        if self.prior_mu is None or self.rating_change is None:
            return None
        return self.prior_mu + self.rating_change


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
