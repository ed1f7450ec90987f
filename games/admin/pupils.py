"""Moderators can't open anything that would show a pupil's name."""

from typing import Any

from django.db.models import Model, Q, QuerySet

from accounts.models import User
from games.models import Message, Result, Room, Seat

IN_A_CLASS: dict[type[Model], Q] = {
    User: Q(is_pupil=True),
    Room: Q(is_in_class=True),
    Seat: Q(room__is_in_class=True),
    Message: Q(room__is_in_class=True),
    Result: Q(participant__game__is_in_class=True),
}


def outside_classes(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.exclude(IN_A_CLASS[rows.model]) if rows.model in IN_A_CLASS else rows
