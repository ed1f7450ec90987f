"""A person's tray: the notices that they see on whatever page they have open.

A tray isn't stored. It is read afresh from each subject's own tables when a page connects, and
whenever it has changed. So someone who was away finds what still matters, and an answer in one tab
clears the others. A subject takes part in two steps.

1. It says what someone's tray holds now, in as few queries as it can:

       @receiver(notices_requested)
       def on_notices_requested(user: User, **kwargs: Any) -> list[Notice]:
           return [Notice("friends/request_notice.html", {"person": each}) for each in askers(user)]

2. Its actions call `tray_changed(user_id, ...)`, inside their transaction.

A notice's template is one element, drawn with no request. Its buttons post with htmx:

    <div class="notice">
      <p>Ada wants to be your friend.</p>
      <button type="button" class="small primary" hx-post="…" hx-swap="none">Accept</button>
    </div>

A page keeps a notice for as long as its HTML stays the same, and reads out each new one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, cast

from django.dispatch import Signal
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import User
from games.core.actions.locks import delete_in_batches
from games.core.events import publish
from games.models import TrayChange

TOPIC = "notices"
MOST_NOTICES = 5

# Each receiver returns a list of `Notice`s, in the active language.
notices_requested = Signal()  # user
# Each worker that has a tray open sends this, for what comes or goes without an action of its own.
second_passed = Signal()


class Urgency(IntEnum):
    """The tray's order. A game has room for only the first notice, and none that is `NEWS`."""

    NOW = 0
    """It is lost unless they answer within seconds."""
    SOON = 1
    """Someone is waiting for them."""
    STATUS = 2
    """Something of theirs is going on."""
    NEWS = 3


@dataclass(frozen=True)
class Notice:
    template: str
    context: Mapping[str, Any]
    urgency: Urgency = Urgency.NEWS


def tray_changed(*user_ids: int, at: datetime | None = None) -> None:
    """Have these people's pages show their trays afresh, after the commit.

    For a notice that comes or goes by the clock, `at` is that moment.
    """
    if user_ids:
        moment = at or timezone.now()
        TrayChange.objects.bulk_create(TrayChange(user_id=pk, at=moment) for pk in set(user_ids))
        publish(TOPIC)


def notices_for(user: User) -> list[Notice]:
    answers = notices_requested.send(Notice, user=user)
    notices = (notice for _receiver, some in answers for notice in cast("list[Notice]", some))
    return sorted(notices, key=lambda notice: notice.urgency)[:MOST_NOTICES]


def render_tray(user: User) -> list[str]:
    return [
        f'<li data-urgency="{notice.urgency.name.lower()}">'
        f"{render_to_string(notice.template, dict(notice.context)).strip()}</li>"
        for notice in notices_for(user)
    ]


def tidy_trays() -> None:
    delete_in_batches(TrayChange.objects.filter(at__lt=timezone.now() - timedelta(hours=1)))
