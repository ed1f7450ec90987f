"""Changes to a person that their rooms must hear of."""

from contextlib import suppress

from accounts import rate_limits
from accounts.actions import set_name
from accounts.models import User
from accounts.refusals import Refused
from games.actions.changes import changing_room
from games.push.rooms import Part


def rename(*, by: User, name: str) -> None:
    rate_limits.RENAMES.spend(by.pk)
    set_name(by, name)
    redraw_rooms_of(by)


def redraw_rooms_of(user: User) -> None:
    for code in user.seats.present().values_list("room__code", flat=True):
        # The room may have closed since it was listed.
        with suppress(Refused), changing_room(code) as change:
            change.redraw(*Part)
