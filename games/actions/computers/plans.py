"""When each computer will claim, and what."""

from datetime import datetime, timedelta
from random import SystemRandom

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.actions.changes import Change
from games.engine import computers
from games.models import ComputerPlan, Participant, Room, Seat
from games.queries.games import participants_of
from games.queries.lag import lag_wait


def plan_moves(change: Change, seats: list[Seat]) -> list[datetime]:
    """Bring the plans into line with the game, and return the times at which they fall due."""
    room = change.room
    if all(seat.is_person for seat in seats) or room.game is None:
        return []
    plans = ComputerPlan.objects.filter(participant__game=room.game)
    has_company = any(seat.is_online and seat.is_person for seat in seats)
    if not (room.is_playing and has_company) or room.game.paused_at:
        plans.delete()
        return []
    kept = plans.in_bulk()
    return [
        _plan(change, seats, participant, level, kept.get(participant.pk)).due_at
        for participant in participants_of(room.game)
        if (level := participant.user.computer_level) and not participant.has_left
        if not participant.has_cleared
    ]


def require_playable_by_computers(room: Room) -> None:
    if room.rules.twist.face_down and room.seats.players().exclude(user__computer_level=None):
        detail = _("Computers don’t play %(mode)s. Remove them first.")
        raise Refused("no_computers", detail % {"mode": _(room.rules.name)})


def _plan(
    change: Change,
    seats: list[Seat],
    participant: Participant,
    level: int,
    old: ComputerPlan | None,
) -> ComputerPlan:
    """It starts again when its cards are taken."""
    table = participant.board.table
    if old and set(old.cards) in map(set, table.valid_claims()):
        return old
    cards, seconds = computers.plan(table, level, SystemRandom())
    plan = ComputerPlan(participant=participant, cards=cards)
    wait = lag_wait(change.room, seats, participant.user_id)
    plan.due_at = change.now + timedelta(seconds=seconds) + wait
    plan.save()
    return plan
