from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import time_zones
from games.engine.formats import P, Side
from games.engine.table import most_claims
from games.models.codes import GAME_SLUG_LENGTH, new_game_slug
from games.models.fields import CardsField
from games.models.options import GameOptions
from games.models.origins import ORIGIN_POLICIES, Origin, OriginPolicy
from games.models.teams import TeamScore


class Outcome(models.TextChoices):
    COMPLETED = "completed", pgettext_lazy("how a game ended", "Completed")
    ENDED_EARLY = "ended_early", _("Ended early")
    ABANDONED = "abandoned", pgettext_lazy("how a game ended", "Abandoned")


class UnrankedReason(models.TextChoices):
    PRACTICE = "practice", _("With hints")
    COMPUTER = "computer", _("Against the computer")
    REPLAY = "replay", _("Replayed deck")
    PROGRAM = "program", _("Played by a program")
    HAND = "hand", _("With a handicap")
    TOGETHER = "together", _("Played together")
    TEAMS = "teams", _("Played in teams")
    DECK = "deck", _("Cards chosen by the host")


class CasualReason(models.TextChoices):
    """Why a game changes no rating."""

    TOURNAMENT = "tournament", _("A tournament’s games aren’t rated.")
    DECK = "deck", _("The host chose the cards, so this game doesn’t count.")
    CLASS = "class", _("A class’s games aren’t rated.")
    PRACTICE = "practice", _("A game with hints isn’t rated.")
    TOGETHER = "together", _("A game played together isn’t rated.")
    TEAMS = "teams", _("A game in teams isn’t rated.")
    HAND = "hand", _("A game with a handicap isn’t rated.")
    CHOSEN = "chosen", _("The host chose a casual game.")
    COMPUTER = "computer", _("A game with a computer isn’t rated.")
    PROGRAM = "program", _("A game with a program isn’t rated.")
    TOO_FEW = "too_few", _("A rated game needs two players with accounts.")
    HOST = "host", _("It began as a casual game.")  # Only games begun in format 2.
    WITHDRAWAL = "withdrawal", _("A rated player left before the first move.")
    MODERATOR = "moderator", _("A moderator stopped the game.")
    SETTLED = "settled", _("Ratings were worked out before the game ended.")


class Game(GameOptions):
    """One contest: a deck, a clock and an outcome. Its cards are played on its boards."""

    slug = models.CharField(max_length=GAME_SLUG_LENGTH, unique=True, default=new_game_slug)
    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="games")
    deck = CardsField(help_text="In dealing order. Secret until the game is over.")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SHUFFLE)
    puzzle_day = models.DateField(null=True, help_text="Whose daily puzzle it is.")
    puzzle_deadline = models.DateTimeField(
        null=True, help_text="When that date ends for its player. Null if it had ended already."
    )
    challenge = models.ForeignKey(
        "Challenge", models.SET_NULL, null=True, related_name="games", help_text="That it takes up."
    )
    recording = models.JSONField(
        null=True, help_text="What the clock showed at each move of the game that this one races."
    )
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, related_name="games", db_index=False
    )
    club_zone = models.CharField(
        max_length=time_zones.MAX_LENGTH,
        blank=True,
        help_text="That of its club or class when it ended, which says in which week it counts.",
    )
    is_in_class = models.BooleanField(default=False, help_text="Only that class may see it.")
    tournament = models.ForeignKey(
        "Tournament", models.PROTECT, null=True, related_name="games", db_index=False
    )
    round = models.PositiveSmallIntegerField(null=True, help_text="Of its tournament.")
    is_sprint = models.BooleanField(
        default=False, help_text="A 60-second race that only one player has been dealt into."
    )
    unranked_reason = models.CharField(max_length=10, choices=UnrankedReason, blank=True)
    started_at = models.DateTimeField(help_text="Moved on by the length of each pause.")
    paused_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    player_count = models.PositiveSmallIntegerField(default=0, help_text="Set when it ends.")
    team_results = models.JSONField(null=True, help_text="TeamScores, set when it ends.")
    was_public = models.BooleanField(default=False, help_text="Whether its room was.")
    casual_reason = models.CharField(
        max_length=10,
        choices=CasualReason,
        blank=True,
        help_text="Blank if it is rated, or if it ended in format 1.",
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["puzzle_day"], condition=Q(puzzle_day__isnull=False), name="dailies"
            ),
            models.Index(
                fields=["club", "-id"], condition=Q(club__isnull=False), name="club_games"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round"],
                condition=Q(tournament__isnull=False),
                name="one_game_a_round",
            ),
            models.CheckConstraint(
                name="an_ended_game_has_an_outcome",
                condition=Q(ended_at=None, outcome="")
                | Q(ended_at__isnull=False, outcome__in=Outcome.values),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rules.name} game {self.slug}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def policy(self) -> OriginPolicy:
        return ORIGIN_POLICIES[Origin(self.origin)]

    @property
    def has_chosen_deck(self) -> bool:
        """Its host could have made it as easy as they liked, so it counts for nothing at all."""
        return self.origin == Origin.CHOSEN

    @property
    def is_open_puzzle(self) -> bool:
        """Whether it is a daily puzzle whose date hasn't yet ended everywhere."""
        return self.puzzle_day is not None and not time_zones.has_ended_everywhere(self.puzzle_day)

    @property
    def is_solo(self) -> bool:
        return self.player_count == 1

    @property
    def most_claims(self) -> int:
        """What clearing the deck is worth to a team. It is 0 in a game with no teams."""
        return most_claims(self.rules, self.deck) if self.teams else 0

    def sides(self, participants: Iterable[P]) -> list[Side[P]]:
        """Best first."""
        return self.format_rules.sides(participants, self.most_claims)

    @property
    def team_scores(self) -> list[TeamScore]:
        """Once it has ended, best first."""
        return [TeamScore(*stored) for stored in self.team_results or ()]

    @property
    def side_count(self) -> int:
        """Once it has ended."""
        if not self.has_teammates:
            return self.player_count
        return sum(each.size > 0 for each in self.team_scores) or 1

    @property
    def can_be_won(self) -> bool:
        return self.is_completed and self.side_count > 1 and not self.has_chosen_deck

    @property
    def winning_teams(self) -> list[TeamScore]:
        """There are several after a dead heat."""
        return [t for t in self.team_scores if self.can_be_won and t.rank == 1 and t.score]

    @property
    def sets_records(self) -> bool:
        """Whether it sets a solo time. A race against a limit is a different game."""
        return self.is_solo and not self.format_rules.has_time_limit

    @property
    def ends_at(self) -> datetime | None:
        """When its time will be up, while its clock runs."""
        if self.format_rules.has_time_limit and not (self.paused_at or self.ended_at):
            return self.started_at + timedelta(seconds=self.time_limit)
        return None

    def is_out_of_time(self, moment: datetime) -> bool:
        return self.ends_at is not None and self.ends_at <= moment

    @property
    def is_rated(self) -> bool:
        return not self.casual_reason

    @property
    def is_completed(self) -> bool:
        return self.outcome == Outcome.COMPLETED

    @property
    def is_hiding_scores(self) -> bool:
        return self.hides_scores and self.ended_at is None

    @property
    def duration_ms(self) -> int | None:
        return self.ms_at(self.ended_at) if self.ended_at else None

    def ms_at(self, moment: datetime) -> int:
        """What the game's clock shows at this moment."""
        return max((moment - self.started_at) // timedelta(milliseconds=1), 0)

    def with_same_deck(self) -> "Game":
        """An unsaved game. A deck that has an origin of its own keeps it, with its secrecy."""
        return Game(
            mode=self.mode,
            deck=self.deck,
            is_sprint=self.is_sprint,
            origin=self.origin if self.policy.is_known_deck else Origin.REPLAY,
            puzzle_day=self.puzzle_day,
            challenge_id=self.challenge_id,
            unranked_reason=UnrankedReason.REPLAY,
        )

    def for_restart(self) -> "Game | None":
        """The unsaved game that a restart deals, or None for a fresh shuffle."""
        again = self.with_same_deck()
        if self.recording:
            again.origin, again.recording = self.origin, self.recording
        return again if self.policy.is_known_deck or self.recording else None

    def resume(self, now: datetime) -> None:
        if self.paused_at:
            self.started_at, self.paused_at = self.started_at + (now - self.paused_at), None
