from django.utils import timezone

from accounts.models import User
from games.friends.invitations.queries import invitations_to
from games.friends.notices.tray import MOST_NOTICES, Notice, Urgency
from games.models import InvitationStatus

TEMPLATE = "friends/invitations.html"


def invitation_notices(user: User) -> list[Notice]:
    return [*_invitations(user), *_answers(user)]


def _invitations(user: User) -> list[Notice]:
    # Every page asks, and hardly anyone has one. The full query takes far longer to build.
    if not user.room_invitations.filter(status=InvitationStatus.OPEN).exists():
        return []
    return [
        Notice(f"{TEMPLATE}#invitation", {"invitation": each}, Urgency.SOON)
        for each in invitations_to(user)[:MOST_NOTICES]
    ]


def _answers(user: User) -> list[Notice]:
    """Only while the sender is still in the room."""
    answered = user.room_invitations_sent.filter(answer_shown_until__gt=timezone.now())
    return [
        Notice(f"{TEMPLATE}#answer", {"invitation": each})
        for each in answered.order_by("-pk")[:MOST_NOTICES]
        if user.seats.present().filter(room=each.room_id).exists()
    ]
