from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.friends.notices.tray import Notice, notices_requested
from games.friends.queue.queries import queue_notices


@receiver(notices_requested)
def on_notices_requested(user: User, **kwargs: Any) -> list[Notice]:
    return queue_notices(user)
