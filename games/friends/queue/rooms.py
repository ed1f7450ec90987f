"""A pairing's room: nobody hosts it, and a game starts when both players want one."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.core.actions.changes import Change, changing_room
from games.core.actions.games import begin, discard, stop_playing
from games.core.actions.lineup import settle_lineup
from games.core.actions.locks import player_ids
from games.core.actions.rooms import close
from games.core.events import RoomChanged
from games.core.policies import RoomPolicy
from games.core.queries.stakes import next_players
from games.friends.notices.tray import tray_changed
from games.friends.queue.queries import without_blocks
from games.models import Origin, Outcome, QueueEntry, Role, Seat, Status

TIME_TO_ACCEPT = timedelta(seconds=20)


def no_programs() -> Refused:
    return forbidden("program", _("Programs can’t look for an opponent."))


@dataclass(frozen=True)
class PairingPanel:
    mode: str
    has_played: bool
    has_both: bool
    account_ids: tuple[int, ...]
    """The players who have accounts, and so could become friends."""

    template = "friends/queue/room.html"
    has_outcome = False


class PairingRoomPolicy(RoomPolicy):
    has_lobby_chat_rule = True
    head_template = "friends/queue/room.html#head"

    def require_admission(self, user: User | None, seat: Seat | None, *, watch: bool) -> None:
        if user and watch and user.is_moderator:
            return
        paired = self.room.queue_entries.filter(user=user.pk if user else 0)
        has_played = user and user.participations.filter(game__room=self.room).exists()
        if not (has_played or paired.exists()):
            raise forbidden("not_admitted", _("You can’t join this room."))

    def after_joining(self, seat: Seat) -> None:
        if seat.is_program:
            raise no_programs()
        if seat.role == Role.PLAYER and self.room.game_id is None:
            tray_changed(seat.user_id)
            for entry in self.room.queue_entries.filter(user=seat.user_id):
                # It locks other rooms, so it waits for the commit.
                drop = partial(_drop_solo_games, seat.user, entry.entered_at)
                transaction.on_commit(drop, robust=True)

    def require_host(self, user: User) -> None:
        raise forbidden("not_host", _("This room has no host, and its options are fixed."))

    def owner_and_host(self, seats: list[Seat]) -> tuple[None, None]:
        return None, None

    def due_at(self, seats: list[Seat]) -> datetime | None:
        room = self.room
        if room.closed_at or room.is_playing:
            return None
        if room.game_id is None and self._has_fallen_through():
            return timezone.now()
        is_counting_down = room.status == Status.COUNTDOWN
        if self._are_both_ready(seats) != is_counting_down:
            return timezone.now()
        if room.game_id or is_counting_down:
            return None
        deadline: datetime = room.queue_entries.aggregate(last=Max("accept_by"))["last"]
        return deadline

    def do_what_is_due(self, change: Change, seats: list[Seat]) -> None:
        room = self.room
        if room.is_playing and room.game and room.game.participants.count() < 2:
            discard(change, room.game)  # One of them went just as the countdown ended.
            change.emit(RoomChanged())
        due_at = self.due_at(seats)
        if due_at is None or due_at > timezone.now():
            return
        if room.game_id is None and self._has_fallen_through():
            _call_off(change, keep=self._still_willing())
        elif room.status == Status.COUNTDOWN:
            stop_playing(change, Outcome.ABANDONED)
        elif self._are_both_ready(seats):
            begin(change)
        else:
            _call_off(change, keep=[seat.user_id for seat in next_players(seats)])

    def after_game(self, change: Change) -> None:
        tray_changed(*self.room.queue_entries.values_list("user", flat=True))
        self.room.queue_entries.all().delete()

    @classmethod
    def after_outage(cls, now: datetime) -> None:
        """Nobody could accept while the site was down."""
        paired = QueueEntry.objects.exclude(room=None)
        free = paired.select_for_update(skip_locked=True, no_key=True)
        QueueEntry.objects.filter(pk__in=free.values("pk")).update(accept_by=now + TIME_TO_ACCEPT)

    def panel(self) -> PairingPanel:
        room = self.room
        players = room.seats.players().values_list("user", "user__is_guest")
        accounts = tuple(user_id for user_id, is_guest in players if not is_guest)
        return PairingPanel(room.mode, bool(room.game_id), len(players) == 2, accounts)

    def entrance(self) -> str:
        return reverse("queue", query={"mode": self.room.mode})

    def _are_both_ready(self, seats: list[Seat]) -> bool:
        """Coming in asks for the first game. Each later one needs a rematch from both."""
        return sum(seat.rematch_of == self.room.game_id for seat in next_players(seats)) == 2

    def _still_willing(self) -> list[int]:
        """Those of the pair who haven't cancelled, been banned, or come in and left."""
        gone = self.room.seats.exclude(role=Role.PLAYER).values("user")
        entries = self.room.queue_entries.exclude(user__banned_until__gt=timezone.now())
        return list(entries.exclude(user__in=gone).values_list("user", flat=True))

    def _has_fallen_through(self) -> bool:
        willing = self._still_willing()
        entries = self.room.queue_entries.all()
        return len(willing) < 2 or without_blocks(entries, willing[0]).count() < 2


def _call_off(change: Change, keep: list[int]) -> None:
    """Those users go back to the front of the queue, and anyone else leaves it."""
    entries = change.room.queue_entries
    tray_changed(*entries.values_list("user", flat=True))
    entries.exclude(user__in=keep).delete()
    entries.update(room=None, accept_by=None, is_at_front=True, last_seen=change.now)
    close(change, gettext_noop("One of the players didn’t come."))


def _drop_solo_games(player: User, waiting_since: datetime) -> None:
    """They leave no record. A daily puzzle, a challenge or a game with other people goes on.

    So does a shuffle dealt before the search, or searching would be a way to erase a bad time.
    """
    running = player.participations.filter(
        game__ended_at=None, game__origin__in=(Origin.SHUFFLE, Origin.RECORDING)
    ).exclude(game__origin=Origin.SHUFFLE, game__started_at__lt=waiting_since)
    for code, game_id in running.values_list("game__room__code", "game"):
        with suppress(Refused), changing_room(code) as change:
            game = change.room.game if change.room.is_playing else None
            if game and game.pk == game_id and player_ids([game_id]) == {player.pk}:
                discard(change, game)
                change.emit(RoomChanged())
                settle_lineup(change)
