"""Which invitations still make sense, and whom someone might invite."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Inviters, User
from games.friends.friendships.queries import are_friends, friend_list
from games.models import Invitation, InvitationStatus, Participant, Room, Seat

LIFETIME = timedelta(minutes=15)
MOST_SUGGESTIONS = 8
RECENT_GAMES = 20


def may_invite(sender: User, recipient: User) -> bool:
    """By the recipient's setting. A block plays no part, or the answer would give it away."""
    if recipient.inviters == Inviters.NOBODY:
        return False
    if are_friends(recipient, sender):
        return True
    shared_games = sender.participations.filter(game__participants__user=recipient)
    return recipient.inviters == Inviters.PLAYED and shared_games.exists()


def has_come() -> Exists:
    """The recipient has joined the room, or gone back to the seat that they had in it."""
    sent = OuterRef("created_at")
    seats = Seat.objects.filter(room=OuterRef("room"), user=OuterRef("recipient"))
    return Exists(seats.filter(Q(joined_at__gt=sent) | Q(is_online=True, last_seen__gte=sent)))


def has_expired() -> Q:
    """Closing a room takes the sender's seat, and so do a ban and deleting their account."""
    now = timezone.now()
    sender_is_there = Seat.objects.present().filter(
        room=OuterRef("room"),
        user=OuterRef("sender"),
        joined_at__lte=OuterRef("created_at"),
        last_seen__gt=now - settings.DESERTED_AFTER,
    )
    return (
        Q(created_at__lte=now - LIFETIME)
        | Q(room__is_locked=True)
        | ~Exists(sender_is_there)
        | _blocks("sender", "recipient")
    )


def is_from_someone_blocked() -> Exists:
    return _blocks("recipient", "sender")


def _blocks(blocker: str, blocked: str) -> Exists:
    return Exists(Block.objects.filter(blocker=OuterRef(blocker), blocked=OuterRef(blocked)))


def standing_invitations() -> QuerySet[Invitation]:
    """Those that are open, without any that `settle_invitations` is about to close."""
    unanswered = Invitation.objects.filter(status=InvitationStatus.OPEN)
    return unanswered.filter(~has_come(), ~has_expired())


def invitations_to(user: User) -> QuerySet[Invitation]:
    """Newest first."""
    theirs = standing_invitations().filter(recipient=user, is_withheld=False)
    return (
        theirs.filter(~is_from_someone_blocked()).select_related("sender", "room").order_by("-pk")
    )


class Suggestion(NamedTuple):
    person: User
    is_online_friend: bool
    is_invited: bool


def suggestions(user: User, room: Room) -> list[Suggestion]:
    """Friends who are online, and then recent opponents, of whom only a friend may know that."""
    others = User.objects.people().filter(is_active=True, is_pupil=False)
    others = others.exclude(pk__in=room.seats.online().values("user")).exclude(pk=user.pk)
    others = others.exclude(pk__in=user.blocks.values("blocked"))
    online = [line.person.pk for line in friend_list(user).online]
    friends = list(others.filter(pk__in=online).order_by("name_key")[:MOST_SUGGESTIONS])

    games = user.participations.order_by("-game").values("game")[:RECENT_GAMES]
    latest = Participant.objects.filter(game__in=games, user__in=others).values("user")
    latest = latest.annotate(last=Max("game")).order_by("-last", "user")[:MOST_SUGGESTIONS]
    ids = [row["user"] for row in latest]
    opponents = sorted(others.filter(pk__in=ids), key=lambda person: ids.index(person.pk))

    sent = standing_invitations().filter(sender=user, room=room)
    invited = set(sent.values_list("recipient", flat=True))
    people = list(dict.fromkeys([*friends, *opponents]))[:MOST_SUGGESTIONS]
    return [Suggestion(each, each in friends, each.pk in invited) for each in people]


def personal_data(user: User) -> dict[str, object]:
    """One that was withheld is listed only for its sender, like any that went unanswered."""
    fields = ("room__code", "status", "created_at")
    received = user.room_invitations.filter(is_withheld=False)
    return {
        "room_invitations_sent": list(
            user.room_invitations_sent.values("recipient__username", *fields)
        ),
        "room_invitations_received": list(received.values("sender__username", *fields)),
    }
