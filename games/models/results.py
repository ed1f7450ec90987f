from statistics import median

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.games import Game
from games.models.participants import Participant


class Verdict(models.TextChoices):
    FAIR = "fair"
    HELD = "held", _("Held for review")
    VOID = "void", _("Voided")


class Result(models.Model):
    """What a game's end decides for one of its participants."""

    participant = models.OneToOneField(Participant, models.CASCADE, primary_key=True)
    rank = models.PositiveSmallIntegerField(help_text="That of their side.")
    verdict = models.CharField(max_length=4, choices=Verdict, default=Verdict.FAIR)
    find_ms = models.JSONField(default=list, help_text="For each move, the time since the last.")
    insight = models.JSONField(default=dict, help_text="The kinds of Set found and on offer.")
    is_personal_best = models.BooleanField(default=False)
    best_before_ms = models.PositiveBigIntegerField(null=True, help_text="The solo time to beat.")
    best_before_sets = models.PositiveSmallIntegerField(
        null=True, help_text="Of the sprint to beat, which has a time too if it cleared the deck."
    )
    # How things stood when the game was rated, so that a ruling can rate it again.
    rated_place = models.PositiveSmallIntegerField(null=True)
    prior_mu = models.FloatField(null=True)
    prior_sigma = models.FloatField(null=True)
    rating_change = models.FloatField(null=True, help_text="With any corrections.")

    class Meta:
        indexes = [
            models.Index(fields=["participant"], condition=Q(verdict=Verdict.HELD), name="held")
        ]

    def __str__(self) -> str:
        return str(self.participant)

    @property
    def game(self) -> Game:
        return self.participant.game

    @property
    def user(self) -> User:
        return self.participant.user

    @property
    def is_win(self) -> bool:
        game, participant = self.game, self.participant
        is_first = self.rank == 1 and not participant.exit and self.verdict != Verdict.VOID
        points = team.score if (team := participant.team_score) else participant.points
        # When the time runs out on a race in which nobody has scored, they all come first.
        has_earned = bool(points) or not game.format_rules.has_time_limit
        return is_first and has_earned and game.can_be_won

    @property
    def is_ranked(self) -> bool:
        """Whether it counts for records and leaderboards."""
        game = self.game
        is_fair = self.verdict == Verdict.FAIR and not self.participant.is_program
        return is_fair and game.is_completed and not game.unranked_reason

    @property
    def can_be_challenged(self) -> bool:
        return self.is_fit_for_challenge and not self.game.is_open_puzzle

    @property
    def is_fit_for_challenge(self) -> bool:
        game, participant = self.game, self.participant
        has_score = participant.points > 0 if game.is_sprint else participant.board.is_over
        is_fair = self.verdict == Verdict.FAIR and not participant.is_program
        can_be_shared = game.policy.can_be_shared and not game.is_in_class
        return game.is_solo and game.is_completed and has_score and is_fair and can_be_shared

    @property
    def pace_ms(self) -> int | None:
        return round(median(self.find_ms)) if self.find_ms else None

    @property
    def rating_after(self) -> float | None:
        """A deleted account's prior is kept for rulings, and shown nowhere."""
        if self.prior_mu is None or self.rating_change is None or not self.user.is_active:
            return None
        return self.prior_mu + self.rating_change

    @property
    def shown_change(self) -> int | None:
        """The difference between the two ratings as they are shown, so that the three add up."""
        if self.prior_mu is None or self.rating_change is None:
            return None
        return round(self.prior_mu + self.rating_change) - round(self.prior_mu)
