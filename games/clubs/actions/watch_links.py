"""A club's watch link, which shows outsiders the big screen of its room and nothing else."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import invalid, missing
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.clubs.actions.changes import organising
from games.core.events import RoomChanged
from games.models import Club, Room
from games.models.codes import new_watch_key


def require_not_class(club: Club) -> None:
    if club.is_class:
        raise invalid("is_a_class", _("Outsiders can never watch a class."))


def switch_watch_link(club: Club, *, by: User, on: bool) -> None:
    """A link that is already on is kept. One that has been switched off never comes back."""
    with organising(club, by) as change:
        require_not_class(club)
        room = change.own.room
        if on != bool(room.watch_key):
            room.watch_key = new_watch_key() if on else ""
            change.own.emit(RoomChanged())


def find_watched_room(key: str, *, user: User | None, address: str) -> Room:
    """The open room to which this watch link leads."""
    if user:
        require_not_banned(user)
        require_not_pupil(user)
    rate_limits.WRONG_CODES.check(address)
    if room := Room.objects.open().exclude(watch_key="").filter(watch_key=key).first():
        return room
    rate_limits.WRONG_CODES.spend(address)
    detail = _("This watch link is switched off, or isn’t complete. Ask the club for a new one.")
    raise missing("no_such_link", detail)
