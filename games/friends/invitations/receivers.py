from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.friends.invitations.actions import settle_invitations
from games.friends.invitations.notices import invitation_notices
from games.friends.notices.tray import Notice, notices_requested, second_passed


@receiver(notices_requested)
def on_notices_requested(user: User, **kwargs: Any) -> list[Notice]:
    return invitation_notices(user)


@receiver(second_passed)
def on_second_passed(**kwargs: Any) -> None:
    settle_invitations()
