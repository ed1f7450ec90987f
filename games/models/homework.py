from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.time_zones import end_of_day
from games.engine import MODES
from games.models.clubs import Club
from games.models.fields import CardsField, mode_choices


class TaskKind(models.TextChoices):
    GAMES = "games", _("Finish some games")
    DECK = "deck", _("Play the same deck")
    DAILY = "daily", _("Solve the daily puzzle")
    TUTORIAL = "tutorial", _("Finish the tutorial")


class Task(models.Model):
    """One piece of a class's homework. How far a pupil has got follows from their games."""

    MAX_FOR_A_CLASS = 200
    MAX_COUNT = 50
    MAX_NOTICE = timedelta(days=366)

    club = models.ForeignKey(Club, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=10, choices=TaskKind)
    mode = models.CharField(max_length=20, choices=mode_choices, blank=True)
    count = models.PositiveSmallIntegerField(default=1, help_text="Of games, or of days.")
    deck = CardsField(default=(), help_text="A game with these cards is a try at this task.")
    due_on = models.DateField(help_text="Its last day, in the class’s time zone.")
    set_at = models.DateTimeField()
    last_game_before = models.PositiveBigIntegerField(
        help_text="Games with a higher id count. Their start times won’t do: a pause moves them on."
    )

    def __str__(self) -> str:
        words = {"count": self.count, "mode": gettext(MODES[self.mode].name) if self.mode else ""}
        match self.kind:
            case TaskKind.GAMES:
                title = ngettext(
                    "Finish %(count)d game of %(mode)s",
                    "Finish %(count)d games of %(mode)s",
                    self.count,
                )
            case TaskKind.DECK:
                title = gettext("Play the class’s deck of %(mode)s")
            case TaskKind.DAILY:
                title = ngettext(
                    "Solve the daily puzzle on %(count)d day",
                    "Solve the daily puzzle on %(count)d days",
                    self.count,
                )
            case _:
                title = gettext("Finish the tutorial")
        return title % words

    def get_absolute_url(self) -> str:
        return reverse("task", args=[self.club.slug, self.pk])

    @property
    def has_mode(self) -> bool:
        return self.kind in (TaskKind.GAMES, TaskKind.DECK)

    @property
    def has_count(self) -> bool:
        return self.kind in (TaskKind.GAMES, TaskKind.DAILY)

    @property
    def days_left(self) -> int:
        return (self.due_on - self.club.today).days

    @property
    def has_too_few_days(self) -> bool:
        """Only one daily puzzle counts each day."""
        first_day = self.set_at.astimezone(self.club.zone).date()
        return self.kind == TaskKind.DAILY and self.count > (self.due_on - first_day).days + 1

    @property
    def deadline(self) -> datetime:
        return end_of_day(self.due_on, self.club.zone)


class TutorialStep(models.Model):
    """A step that a pupil has solved for a task. The tutorial leaves no game to count."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="steps", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tutorial_steps")
    number = models.PositiveSmallIntegerField()
    solved_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["task", "user", "number"], name="one_row_a_step")
        ]

    def __str__(self) -> str:
        return f"{self.user} solved step {self.number}"
