"""Pupils: users with no password, whose names are their teacher's to give and needn't be unique.

Who may see a pupil is decided in games/core/queries/privacy.py.
"""

from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import User
from accounts.refusals import forbidden


def create_pupil(name: str, language: str, colour: str) -> User:
    pupil = User(username=name, colour=colour, is_pupil=True, preferences={"language": language})
    pupil.set_unusable_password()
    pupil.save()
    return pupil


def name_pupil(pupil: User, name: str) -> None:
    """The pupil is locked."""
    pupil.username = name
    pupil.save(update_fields=["username", "name_key", "look_key"])


def end_sessions(pupil: User) -> None:
    """The pupil is locked. A session lasts only as long as its password, usable or not."""
    pupil.set_unusable_password()
    pupil.save(update_fields=["password"])
    signals.access_changed.send(User, user_id=pupil.pk)


def require_not_pupil(user: User, detail: str = "") -> None:
    if user.is_pupil:
        raise forbidden("pupil", detail or _("Pupils play in their class’s room, or on their own."))
