from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.codes import ROOM_CODE_LENGTH, WATCH_KEY_LENGTH, new_room_code
from games.models.fields import CardsField, hand_choices
from games.models.options import GameOptions, RoomOptions


class Visibility(models.TextChoices):
    PUBLIC = "public"
    PRIVATE = "private"


class Status(models.TextChoices):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    FINISHED = "finished"


class RoomKind(models.TextChoices):
    ORDINARY = "ordinary"
    CLUB = "club", "A club’s, which its organisers own"
    TOURNAMENT = "tournament", "A tournament’s, which nobody hosts"
    PUPIL = "pupil", "A pupil’s own, which nobody else can enter"
    PAIRING = "pairing", "For two people from the queue, which nobody hosts"


STANDALONE_KINDS = (RoomKind.ORDINARY, RoomKind.PUPIL)


class Role(models.TextChoices):
    PLAYER = "player"
    NEXT = "next", "Watching until there is a place"
    SPECTATOR = "spectator"
    LEFT = "left"


PRESENT_ROLES = (Role.PLAYER, Role.NEXT, Role.SPECTATOR)


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> "RoomQuerySet":
        return self.filter(closed_at=None)

    def overdue(self) -> "RoomQuerySet":
        """Rooms in which the passing of time has left something to do."""
        now = timezone.now()
        lapsed = Seat.objects.lapsed(now).filter(room=OuterRef("pk"))
        return self.open().filter(Q(due_at__lte=now) | Exists(lapsed))


class Room(GameOptions, RoomOptions):
    """A lasting place where games are played. Its row is the lock for all that it holds."""

    MAX_SPECTATORS = 200
    # With more people than this, an arrival neither reads every seat nor gets a push of its own.
    CROWD = 10

    code = models.CharField(max_length=ROOM_CODE_LENGTH, unique=True, default=new_room_code)
    visibility = models.CharField(max_length=10, choices=Visibility)
    kind = models.CharField(max_length=10, choices=RoomKind, default=RoomKind.ORDINARY)
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, related_name="rooms", help_text="Only its members enter."
    )
    watch_key = models.CharField(
        max_length=WATCH_KEY_LENGTH,
        blank=True,
        help_text="Of its club’s watch link, if it is on.",
    )
    is_in_class = models.BooleanField(default=False, help_text="It is for pupils.")
    is_sealed = models.BooleanField(default=False, help_text="For one game, unwatched.")
    is_solo = models.BooleanField(default=False, help_text="Made for one, until another comes.")
    awaits_player = models.BooleanField(
        default=False, help_text="Its game is paused and unseen, until their page connects."
    )
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="The owner, or a stand-in."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    game = models.ForeignKey(
        "Game", models.SET_NULL, null=True, related_name="+", help_text="The current or last game."
    )
    is_match_on = models.BooleanField(default=False, help_text="Begun, and not yet won.")
    wins_since = models.DateTimeField(null=True, help_text="When its seats’ wins went back to 0.")
    version = models.PositiveBigIntegerField(default=0, help_text="Raised by each visible change.")
    starts_at = models.DateTimeField(null=True, help_text="When the countdown ends.")
    chosen_deck = CardsField(default=(), help_text="What to deal then, if the host chose it.")
    due_at = models.DateTimeField(null=True, help_text="When it next has something to do.")
    outage_ended_at = models.DateTimeField(null=True, help_text="The last that held up a game.")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    closed_because = models.CharField(max_length=300, blank=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due_rooms")
        ]
        constraints = [
            models.CheckConstraint(
                name="only_a_countdown_has_a_start",
                condition=Q(status=Status.COUNTDOWN, starts_at__isnull=False)
                | (~Q(status=Status.COUNTDOWN) & Q(starts_at=None)),
            ),
            models.UniqueConstraint(
                fields=["watch_key"], condition=~Q(watch_key=""), name="one_room_a_watch_key"
            ),
            models.CheckConstraint(
                name="no_watch_link_to_a_class", condition=Q(watch_key="") | Q(is_in_class=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def is_public(self) -> bool:
        return self.visibility == Visibility.PUBLIC

    @property
    def stands_alone(self) -> bool:
        """Whether it is no part of something else, such as a club, that lists it and closes it."""
        return self.kind in STANDALONE_KINDS

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_between_games(self) -> bool:
        return self.status in (Status.WAITING, Status.FINISHED)


class SeatQuerySet(models.QuerySet["Seat"]):
    def present(self) -> "SeatQuerySet":
        return self.filter(role__in=PRESENT_ROLES)

    def people(self) -> "SeatQuerySet":
        return self.filter(user__computer_level=None)

    def players(self) -> "SeatQuerySet":
        return self.filter(role=Role.PLAYER)

    def watchers(self) -> "SeatQuerySet":
        return self.filter(role__in=(Role.NEXT, Role.SPECTATOR))

    def online(self) -> "SeatQuerySet":
        # Nobody may be left in a room to mark its last player as offline.
        recently = timezone.now() - 2 * settings.OFFLINE_AFTER
        return self.filter(is_online=True, last_seen__gt=recently)

    def lapsed(self, now: datetime) -> "SeatQuerySet":
        """Seats that show as online, but have gone unseen for too long."""
        return self.people().filter(is_online=True, last_seen__lte=now - settings.OFFLINE_AFTER)


class Seat(models.Model):
    """Someone's place in a room. It outlasts their leaving, to keep their wins or a kick."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    wins = models.PositiveIntegerField(default=0)
    is_online = models.BooleanField(default=True)
    is_kicked = models.BooleanField(default=False)
    leaves_after_game = models.BooleanField(
        default=False, help_text="Removed during a rated game, which they may play to its end."
    )
    sits_out = models.BooleanField(
        default=False, help_text="Gets no place until the game or the match is over."
    )
    is_stopgap = models.BooleanField(
        default=False, help_text="A computer that plays only until a second person comes."
    )
    is_program = models.BooleanField(
        default=False, help_text="Taken with a token, and not visited with a session since."
    )
    hand = models.CharField(max_length=15, choices=hand_choices, blank=True)
    team = models.PositiveSmallIntegerField(default=0, help_text="From 1, or 0 for none.")
    watched_board = models.ForeignKey(
        "Board",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The last board but their own that they chose to watch.",
    )
    rematch_of = models.PositiveBigIntegerField(
        null=True, help_text="The id of the last game after which they asked for another."
    )
    round_trip_ms = models.PositiveSmallIntegerField(default=0, help_text="Their socket's ping.")
    joined_at = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["joined_at", "pk"]
        indexes = [
            models.Index(fields=["room"], condition=Q(is_online=True), name="online_seats"),
            models.Index(fields=["room", "role"], name="seats_by_role"),
        ]
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_seat_in_a_room")]

    def __str__(self) -> str:
        return f"{self.user} in {self.room}"

    @property
    def is_person(self) -> bool:
        return not self.user.is_computer

    @property
    def can_be_rated(self) -> bool:
        return self.user.is_registered and not self.is_program

    @property
    def is_present(self) -> bool:
        return self.role in PRESENT_ROLES

    @property
    def is_shut_out(self) -> bool:
        return self.is_kicked and not self.leaves_after_game

    @property
    def is_silenced(self) -> bool:
        return self.is_kicked or self.leaves_after_game

    def is_away_for(self, length: timedelta) -> bool:
        return self.last_seen <= timezone.now() - length

    @property
    def has_lapsed(self) -> bool:
        return self.is_online and self.is_away_for(settings.OFFLINE_AFTER) and self.is_person


class Heartbeat(models.Model):
    """The site has at most one, which its workers keep fresh. A stale one means downtime."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Last running at {self.at}"


class Message(models.Model):
    """A line of chat, in a room or, with no room, in the lobby."""

    MAX_LENGTH = 250

    room = models.ForeignKey(
        Room, models.CASCADE, null=True, related_name="messages", db_index=False
    )
    room_version = models.PositiveBigIntegerField(default=0, help_text="The version that added it.")
    author = models.ForeignKey(User, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MAX_LENGTH)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["room", "-id"], name="recent_chat")]

    def __str__(self) -> str:
        return f"{self.author.public_name}: {self.text}"
