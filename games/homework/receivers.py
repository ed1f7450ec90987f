"""What happens to homework when a pupil logs in or is deleted, and when a class is closed."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import ngettext

from accounts.models import User
from accounts.preferences import chosen_language
from accounts.signals import account_deleted, personal_data_requested
from games.clubs.signals import club_closed
from games.homework.queries import class_of, own_homework
from games.models import Club


@receiver(user_logged_in)
def mention_homework(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A pupil arrives in the class's room, which lists their homework only between games."""
    pupil = class_of(user)
    if not (pupil and pupil.club.room and pupil.club.room.is_playing):
        return
    if count := len(own_homework(pupil)[0]):
        # The active language is still that of the log-in page.
        with translation.override(chosen_language(user) or translation.get_language()):
            words = ngettext(
                "You have %(count)d homework task to do.",
                "You have %(count)d homework tasks to do.",
                count,
            )
        messages.info(request, words % {"count": count}, fail_silently=True)


@receiver(club_closed)
def delete_tasks(club: Club, **kwargs: Any) -> None:
    club.tasks.all().delete()


@receiver(account_deleted)
def delete_tutorial_steps(user: User, **kwargs: Any) -> None:
    user.tutorial_steps.all().delete()


@receiver(personal_data_requested)
def list_tutorial_steps(user: User, **kwargs: Any) -> dict[str, Any]:
    return {"tutorial_steps": list(user.tutorial_steps.values("task", "number", "solved_at"))}
