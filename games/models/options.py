"""What a host can choose, declared once.

The API's fields, the socket's `configure` and each game's copy all follow from these fields. The
help texts are for programmers: the room's page has words of its own, in setup.html and menu.html.
"""

from django.db import models

from games.engine import MODES, Mode
from games.engine.formats import FORMATS, RACE, SHARED, Format
from games.engine.teams import TEAMS
from games.models.fields import format_choices, mode_choices

TIME_LIMITS = range(30, 1801)
SPRINT_SECONDS = 60
MAX_FIRST_TO = 20
TEAM_COUNTS = range(2, len(TEAMS) + 1)


class GameOptions(models.Model):
    """These change only between games. A room has the next game's, and a game keeps its own."""

    mode = models.CharField(max_length=20, choices=mode_choices)
    format = models.CharField(max_length=20, choices=format_choices, default=SHARED.key)
    time_limit = models.PositiveSmallIntegerField(
        default=300, help_text=f"A race’s seconds, from {TIME_LIMITS[0]} to {TIME_LIMITS[-1]:,}."
    )
    has_lockout = models.BooleanField(
        "lockout",
        default=False,
        help_text="3-second lockout after a wrong claim",
    )
    hides_scores = models.BooleanField(
        "hidden scores",
        default=False,
        help_text="Hide scores until the end",
    )
    is_practice = models.BooleanField(
        "practice",
        default=False,
        help_text="Practice: hints, never ranked",
    )
    is_casual = models.BooleanField(
        "casual",
        default=False,
        help_text="Casual: no ratings change",
    )
    first_to = models.PositiveSmallIntegerField(
        default=0, help_text=f"The wins that take a match, up to {MAX_FIRST_TO}, or 0 for no match."
    )
    teams = models.PositiveSmallIntegerField(
        default=0, help_text=f"How many teams play, from 2 to {len(TEAMS)}, or 0 for none."
    )

    class Meta:
        abstract = True

    @property
    def rules(self) -> Mode:
        return MODES[self.mode]

    @property
    def format_rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def has_teammates(self) -> bool:
        """Whether players share their scores, in teams or all together."""
        return bool(self.teams) or self.format_rules.is_cooperative

    @property
    def has_sprint_options(self) -> bool:
        """Whether one player alone would play a sprint."""
        return self.format == RACE.key and self.time_limit == SPRINT_SECONDS and not self.teams


class RoomOptions(models.Model):
    """These can change at any time."""

    MAX_NAME_LENGTH = 40

    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty if it has none."
    )
    late_join = models.BooleanField(help_text="Latecomers join the running game")
    is_locked = models.BooleanField(
        "locked", default=False, help_text="Locked: nobody new can come in"
    )
    has_chat = models.BooleanField("chat", default=True, help_text="Chat")
    has_stand_in = models.BooleanField(
        "stand-in", default=True, help_text="Someone else hosts while the owner is away"
    )

    class Meta:
        abstract = True


GAME_OPTIONS = {field.name: field for field in GameOptions._meta.fields}
ROOM_OPTIONS = {field.name: field for field in RoomOptions._meta.fields}
OPTIONS = GAME_OPTIONS | ROOM_OPTIONS
OWNER_OPTIONS = ("name", "has_stand_in")
