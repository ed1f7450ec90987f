import secrets
from collections import Counter
from datetime import UTC, date, datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names, time_zones
from accounts.names.generated import A_PUPIL, shown_name

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)


class Colour(models.TextChoices):
    """The colours in which a name can be shown. The style sheet gives each theme's shades."""

    CORAL = "coral", pgettext_lazy("name colour", "Coral")
    AMBER = "amber", pgettext_lazy("name colour", "Amber")
    OLIVE = "olive", pgettext_lazy("name colour", "Olive")
    TEAL = "teal", pgettext_lazy("name colour", "Teal")
    SKY = "sky", pgettext_lazy("name colour", "Sky")
    INDIGO = "indigo", pgettext_lazy("name colour", "Indigo")
    ORCHID = "orchid", pgettext_lazy("name colour", "Orchid")
    ROSE = "rose", pgettext_lazy("name colour", "Rose")


class Inviters(models.TextChoices):
    """Who may invite someone to a room."""

    PLAYED = "played", _("Friends, and people I have played")
    FRIENDS = "friends", _("Only friends")
    NOBODY = "nobody", _("Nobody")


def random_colour() -> str:
    return secrets.choice(Colour.values)


def distinct_colours(wanted: dict[int, str]) -> dict[int, str]:
    """Each person in turn keeps their colour, unless another is used less by those before them."""
    wheel, used, given = Colour.values, Counter[str](), {}
    for person, colour in wanted.items():
        start = wheel.index(colour)
        # Steps of three reach all eight colours, and put off the two that look most like this one.
        choices = (wheel[(start + 3 * step) % len(wheel)] for step in range(len(wheel)))
        given[person] = min(choices, key=lambda choice: used[choice])
        used[given[person]] += 1
    return given


def typed_key(typed: str) -> str:
    """With nothing in it that a database would refuse."""
    return names.fold(typed.replace("\0", "?").encode(errors="replace").decode())


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Whoever has this name on the site, however it is typed. That is never a pupil."""
        return self.filter(name_key=typed_key(name), is_pupil=False)

    def once_named(self, name: str) -> models.QuerySet["User"]:
        """Whoever had this name until a moderator reset it."""
        return self.filter(retired_names__name_key=typed_key(name))

    def people(self) -> models.QuerySet["User"]:
        return self.filter(computer_level=None)

    def registered(self) -> models.QuerySet["User"]:
        return self.filter(is_guest=False, is_pupil=False, is_active=True)

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return (email or "").strip().lower()

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        return super().create_superuser(
            username, email, password, email_is_unconfirmed=bool(email), **fields
        )

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A person. A guest's only key is their session, and a pupil's is the code on their card."""

    username = models.CharField("name", max_length=names.MAX_LENGTH)
    # Folding can make a name much longer.
    name_key = models.TextField(editable=False)
    # Not unique, since names from before this key may look alike.
    look_key = models.TextField(default="", editable=False)
    name_was_reset = models.BooleanField(default=False, help_text="Until they have been told.")
    email = models.EmailField("e-mail", blank=True, db_index=True)
    email_is_unconfirmed = models.BooleanField(
        default=False, help_text="Such an address gets no reset link."
    )
    colour = models.CharField(max_length=10, choices=Colour, default=random_colour)
    is_guest = models.BooleanField(default=False)
    is_pupil = models.BooleanField(default=False, help_text="Known only inside their class.")
    computer_level = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Null for a person. 0 for a computer of unknown level."
    )
    preferences = models.JSONField(default=dict, blank=True)
    chosen_zone = models.CharField(
        max_length=time_zones.MAX_LENGTH, blank=True, help_text="Blank to follow their browser."
    )
    browser_zone = models.CharField(
        max_length=time_zones.MAX_LENGTH, blank=True, help_text="As their browser last reported it."
    )
    browser_language = models.CharField(
        max_length=10, blank=True, help_text="As their browser last asked for it."
    )
    last_seen = models.DateTimeField(default=timezone.now, db_index=True)
    hides_online = models.BooleanField(default=False, help_text="Friends see them as offline.")
    inviters = models.CharField(max_length=10, choices=Inviters, default=Inviters.PLAYED)
    last_address = models.CharField(max_length=50, blank=True)
    banned_until = models.DateTimeField(null=True, blank=True)
    ban_reason = models.CharField(max_length=300, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    mute_reason = models.CharField(max_length=300, blank=True)
    first_name = last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = "person"
        verbose_name_plural = "people"
        indexes = [
            models.Index(
                fields=["computer_level"],
                condition=models.Q(computer_level__isnull=False),
                name="computers",
            ),
            models.Index(fields=["look_key"], name="looks_of_names"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"], condition=models.Q(is_pupil=False), name="one_of_each_name"
            )
        ]
        permissions = [("moderate", "Can moderate rooms, chat and people")]

    def __str__(self) -> str:
        """For a reader. The API, and any form that says whom it means, use `username`."""
        return shown_name(
            self.username, is_computer=self.is_computer, is_deleted=not self.is_active
        )

    def save(self, **kwargs: Any) -> None:
        self.name_key, self.look_key = names.fold(self.username), names.look(self.username)
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        if self.is_pupil:
            return reverse("pupil", args=[self.pk])
        return reverse("player", args=[self.name_in_address])

    @property
    def public_name(self) -> str:
        """For a record that moderators read."""
        return A_PUPIL if self.is_pupil else self.username

    @property
    def name_in_address(self) -> str:
        return names.in_address(self.username)

    @property
    def unseen_name(self) -> str:
        """The name that a reset gave them, until they keep it or choose another."""
        return self.username if self.name_was_reset and not self.is_banned else ""

    @property
    def time_zone(self) -> str:
        """Blank until they choose one, or a browser reports one."""
        return self.chosen_zone or self.browser_zone

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def today(self) -> date:
        return time_zones.day_in(self.zone)

    @property
    def is_registered(self) -> bool:
        """A deleted account is inactive: its row stays, nameless, for other people's games."""
        return self.is_active and not (self.is_guest or self.is_pupil)

    @property
    def is_passwordless(self) -> bool:
        """An account that was made through a provider has no password until it sets one."""
        return self.is_registered and not self.has_usable_password()

    @property
    def is_computer(self) -> bool:
        return self.computer_level is not None

    @property
    def is_moderator(self) -> bool:
        return self.is_staff and not self.is_banned and self.has_perm("accounts.moderate")

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return names.tidy(username)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
