"""Homework goes with its class, and a pupil's part in it goes with the pupil."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_deleted, personal_data_requested
from games.clubs.signals import club_closed
from games.models import Club


@receiver(club_closed)
def delete_tasks(club: Club, **kwargs: Any) -> None:
    club.tasks.all().delete()


@receiver(account_deleted)
def delete_tutorial_steps(user: User, **kwargs: Any) -> None:
    user.tutorial_steps.all().delete()


@receiver(personal_data_requested)
def list_tutorial_steps(user: User, **kwargs: Any) -> dict[str, Any]:
    return {"tutorial_steps": list(user.tutorial_steps.values("task", "number", "solved_at"))}
