"""Clears away what nobody needs. docs/limits.md and the privacy page give these periods."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.refusals import Refused
from games.clubs.actions.clubs import tidy_clubs
from games.core.actions.changes import changing_room, is_down
from games.core.actions.locks import delete_in_batches, pause_after, update_in_batches
from games.core.actions.presence import catch_up
from games.core.actions.rooms import close
from games.core.policies import policy_of
from games.friends.friendships.actions import tidy_friendships
from games.friends.invitations.actions import tidy_invitations
from games.friends.notices.news import tidy_news
from games.friends.notices.tray import tidy_trays
from games.friends.queue.actions import tidy_queue
from games.models import ComputerPlan, Game, Message, Room, Seat, Visibility
from games.moderation.actions.site import tidy_moderation

IDLE_ROOM = {Visibility.PUBLIC: timedelta(days=1), Visibility.PRIVATE: timedelta(days=30)}
CLOSED_ROOM = timedelta(days=7)
CHAT = timedelta(days=7)
IDLE_GUEST = timedelta(days=30)
ADDRESS = timedelta(days=30)


def tidy() -> None:
    """Safe to repeat, and to run on several workers at once."""
    # A change to a room would end the outage, and games would move on with nobody there.
    if not is_down():
        _catch_up_overdue_rooms()
        _close_idle_rooms()
        tidy_clubs()
    _delete_old_rooms_and_chat()
    _forget_absent_people()
    tidy_invitations()
    tidy_news()
    tidy_trays()
    tidy_queue()
    tidy_moderation()
    tidy_friendships()


def _catch_up_overdue_rooms() -> None:
    for code in Room.objects.overdue().values_list("code", flat=True):
        with pause_after(), suppress(Refused):
            catch_up(code=code)


def _close_idle_rooms() -> None:
    for visibility, patience in IDLE_ROOM.items():
        long_ago = timezone.now() - patience
        visited = Seat.objects.filter(room=OuterRef("pk"), last_seen__gt=long_ago)
        idle = Room.objects.open().filter(
            ~Exists(visited), visibility=visibility, created_at__lt=long_ago
        )
        for code in [room.code for room in idle if policy_of(room).may_close_when_idle(long_ago)]:
            with pause_after(), suppress(Refused), changing_room(code) as change:
                if idle.filter(code=code).exists():
                    close(change, gettext_noop("Nobody had been here for a long time."))


def _delete_old_rooms_and_chat() -> None:
    now = timezone.now()
    # A room may have any number of games, messages and seats, so those go before it does.
    update_in_batches(Game.objects.filter(room__closed_at__lt=now - CLOSED_ROOM), room=None)
    delete_in_batches(Message.objects.filter(created_at__lt=now - CHAT))
    delete_in_batches(Seat.objects.filter(room__closed_at__lt=now - CLOSED_ROOM))
    delete_in_batches(Room.objects.filter(closed_at__lt=now - CLOSED_ROOM))
    delete_in_batches(ComputerPlan.objects.exclude(participant__game__ended_at=None))


def _forget_absent_people() -> None:
    now = timezone.now()
    idle_guests = User.objects.people().filter(
        ~Exists(Seat.objects.present().filter(user=OuterRef("pk"))),
        is_guest=True,
        last_seen__lt=now - IDLE_GUEST,
        participations=None,
    )
    delete_in_batches(idle_guests.exclude(banned_until__gt=now))
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    unseen = User.objects.filter(last_seen__lt=now - ADDRESS)
    update_in_batches(unseen.exclude(last_address=""), last_address="")
