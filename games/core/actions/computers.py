"""Computer opponents. Each is a user whom nobody can sign in as, and claims as anyone does.

The site keeps a few of each level, and one may play in any number of rooms at once.
"""

from datetime import UTC, datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names.generated import COMPUTER_PREFIX
from accounts.names.giving import set_generated_name
from accounts.refusals import Refused, invalid
from games.core.actions.changes import Change, hosting
from games.core.actions.claims import judge_claim, require_participant
from games.core.actions.due_times import schedule
from games.core.actions.games import start_game
from games.core.actions.refusals import require_unsealed
from games.core.actions.rooms import configure_room, create_room
from games.core.actions.seats import arrive, move_seat
from games.core.queries.rooms import present_seats
from games.engine.computers import LEVELS
from games.models import ComputerPlan, Role, Room, Visibility

MAX_COMPUTERS = 3
MEANWHILE_LEVEL = 2
# So that it is never counted among the people online.
NEVER = datetime.fromtimestamp(0, UTC)


def add_computer(*, code: str, by: User, level: int, is_stopgap: bool = False) -> None:
    with hosting(code, by) as change:
        room = change.room
        require_unsealed(room)
        if level not in LEVELS:
            raise invalid(
                "bad_level", _("A computer’s level is from 1 to %(last)d.") % {"last": len(LEVELS)}
            )
        if room.rules.twist.face_down:
            detail = _("Computers don’t play %(mode)s.") % {"mode": _(room.rules.name)}
            raise invalid("no_computers", detail)
        if not room.is_between_games:
            raise Refused("already_playing", _("A computer can join when this game is over."))
        players = room.seats.players()
        computers = players.exclude(user__computer_level=None)
        is_full = players.count() >= room.format_rules.max_players
        if is_full or computers.count() >= MAX_COMPUTERS:
            raise Refused(
                "room_full",
                _("There is no space for another computer. A room can have up to %(most)d.")
                % {"most": MAX_COMPUTERS},
            )
        seat = arrive(change, _computer_for(room, level))
        seat.is_kicked, seat.wins, seat.is_stopgap = False, 0, is_stopgap
        seat.sits_out, seat.team = False, 0
        move_seat(change, seat, Role.PLAYER)


@transaction.atomic
def play_the_computer(*, by: User, mode: str, level: int, address: str) -> Room:
    room = create_room(by=by, mode=mode, visibility=Visibility.PRIVATE, address=address)
    add_computer(code=room.code, by=by, level=level)
    start_game(code=room.code, by=by)
    return room


@transaction.atomic
def play_computer_meanwhile(*, code: str, by: User) -> None:
    """For someone who waits for company, which can then join in. The computer leaves after that."""
    configure_room(code=code, by=by, late_join=True)
    add_computer(code=code, by=by, level=MEANWHILE_LEVEL, is_stopgap=True)
    start_game(code=code, by=by)


def make_due_move(change: Change) -> None:
    """The claim replaces the plan in the same transaction, so it can't be made twice."""
    room = change.room
    if not (room.is_playing and room.due_at and room.due_at <= change.now):
        return
    due = ComputerPlan.objects.filter(
        participant__game=room.game_id, participant__has_left=False, due_at__lte=change.now
    )
    if plan := due.select_related("participant__user").order_by("due_at").first():
        participant = require_participant(change, plan.participant.user)
        plan.delete()
        judge_claim(change, participant, plan.cards, change.now)
        if room.format_rules.has_own_boards:  # On one board, every claim does this.
            schedule(change, present_seats(room))


def _computer_for(room: Room, level: int) -> User:
    """The first of this level that isn't in the room already, made if need be."""
    free = User.objects.filter(computer_level=level, banned_until=None).exclude(
        pk__in=room.seats.present().values("user")
    )
    if computer := free.order_by("pk").first():
        return computer
    computer = User(is_guest=True, computer_level=level, last_seen=NEVER)
    computer.set_unusable_password()
    set_generated_name(computer, COMPUTER_PREFIX)
    return computer
