"""Giving someone one of the helping hands of games.engine.hands."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused, invalid
from games.actions.changes import hosting
from games.actions.rooms.refusals import require_unsealed
from games.actions.rooms.seats import seat_named
from games.engine.hands import HANDS
from games.events import SeatChanged
from games.words.choices import no_such


def set_hand(*, code: str, by: User, name: str, hand: str) -> None:
    """An empty `hand` takes theirs away."""
    require_known_hand(hand)
    with hosting(code, by) as change:
        require_unsealed(change.room)
        if not change.room.is_between_games:
            raise Refused("already_playing", _("Helping hands can change when this game is over."))
        seat = seat_named(change.room, name)
        if not seat.is_person:
            raise invalid("bad_hand", _("A computer has a level, and no helping hand."))
        seat.hand = hand
        seat.save(update_fields=["hand"])
        change.emit(SeatChanged(seat.user_id))


def require_known_hand(hand: str) -> None:
    if hand and hand not in HANDS:
        raise invalid("bad_hand", no_such("hand", HANDS))
