from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from accounts.models import User
from accounts.names.generated import shown_title
from games.models.codes import GAME_SLUG_LENGTH, INVITE_CODE_LENGTH, new_game_slug, new_invite_code
from games.models.rooms import Room
from games.models.statistics import Finds, Period


class ClubKind(models.TextChoices):
    CLUB = "club", _("Club")
    CLASS = "class", _("Class")


class Club(models.Model):
    """People who play together again and again. Its room's row is the lock for it too."""

    MAX_MEMBERS = 200
    MAX_PUPILS = 100
    MAX_FOR_ONE_PERSON = 50

    slug = models.CharField(max_length=GAME_SLUG_LENGTH, unique=True, default=new_game_slug)
    name = models.CharField(max_length=Room.MAX_NAME_LENGTH)
    kind = models.CharField(max_length=5, choices=ClubKind)
    room = models.OneToOneField(
        Room, models.SET_NULL, null=True, related_name="+", help_text="Null once it is long closed."
    )
    invite_code = models.CharField(
        max_length=INVITE_CODE_LENGTH,
        unique=True,
        default=new_invite_code,
        help_text="A class has no use for it.",
    )
    language = models.CharField(max_length=10, blank=True, help_text="That pupils begin with.")
    time_zone = models.CharField(
        max_length=time_zones.MAX_LENGTH,
        blank=True,
        help_text="In which its weeks begin. Blank until an organiser’s is known.",
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return shown_title(self.name)

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def invite_path(self) -> str:
        return reverse("club-invitation", args=[self.invite_code])

    @property
    def watch_path(self) -> str:
        """Empty while the watch link is off."""
        key = self.room.watch_key if self.room else ""
        return reverse("watch-club", args=[key]) if key else ""

    @property
    def is_class(self) -> bool:
        return self.kind == ClubKind.CLASS

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def today(self) -> date:
        return time_zones.day_in(self.zone)


class Membership(models.Model):
    """Each has a seat in the club's room, taken or not, so that a member's rooms include it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    code_hash = models.CharField(max_length=64, blank=True, help_text="Of a pupil's log-in code.")
    tries_after_scan = models.PositiveSmallIntegerField(
        default=0, help_text="At the ending of that code, since the pupil last got in."
    )
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership"),
            models.UniqueConstraint(
                fields=["code_hash"], condition=~models.Q(code_hash=""), name="one_pupil_a_code"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"


class TeacherInvitationQuerySet(models.QuerySet["TeacherInvitation"]):
    def open(self) -> "TeacherInvitationQuerySet":
        return self.filter(created_at__gt=timezone.now() - TeacherInvitation.LASTS)


class TeacherInvitation(models.Model):
    """A teacher has asked someone to teach their class too. It is no membership."""

    LASTS = timedelta(days=14)
    MAX_OPEN = 10

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="teacher_invitations")
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="teachers_invited")
    created_at = models.DateTimeField(default=timezone.now)

    objects = TeacherInvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.user} invited to {self.club}"


class ClubStanding(models.Model):
    """One player's line in a club's table, for a week or for all time. It follows from results."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_standings")
    since = models.DateField(help_text="The first day of its period.")
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    sets = models.PositiveIntegerField(default=0)

    PERIODS = (Period.WEEK, Period.ALL)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "since", "user"], name="one_line_a_period")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.club} since {self.since}"


class PupilWeek(Finds):
    """All of one pupil's games in one week. It follows from results."""

    user = models.ForeignKey(User, models.CASCADE, related_name="weeks", db_index=False)
    since = models.DateField(help_text="Its Monday.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "since"], name="one_row_a_week")]

    def __str__(self) -> str:
        return f"{self.user} in the week of {self.since}"
