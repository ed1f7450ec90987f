"""Computer opponents. Each is a user with a seat, and claims as anyone does."""

from accounts.actions import create_computer
from accounts.models import User
from accounts.refusals import Refused, invalid
from games.actions.changes import Change, hosting
from games.actions.play.claims import judge_claim, own_score
from games.actions.play.games import require_unsealed, start_game
from games.actions.rooms.lifecycle import create_room
from games.actions.rooms.seats import move_seat
from games.engine.computers import LEVELS
from games.models import Role, Room, Score, Seat, Visibility
from games.queries.choices import find_mode

MAX_COMPUTERS = 3


def add_computer(*, code: str, by: User, level: int) -> None:
    with hosting(code, by) as change:
        room = change.room
        require_unsealed(room)
        _require_playable(room.mode, level)
        if not room.is_between_games:
            raise Refused("already_playing", "A computer can join when this game is over.")
        players = room.seats.players()
        if players.exclude(level=0).count() >= MAX_COMPUTERS or players.count() >= Room.MAX_PLAYERS:
            raise Refused(
                "room_full", f"A room takes up to {MAX_COMPUTERS} computers, if it has space."
            )
        move_seat(change, Seat(room=room, user=create_computer(), level=level), Role.PLAYER)


def play_the_computer(*, by: User, mode: str, level: int, address: str) -> Room:
    _require_playable(mode, level)
    room = create_room(by=by, mode=mode, visibility=Visibility.PRIVATE, address=address)
    add_computer(code=room.code, by=by, level=level)
    start_game(code=room.code, by=by)
    return room


def make_due_move(change: Change) -> None:
    """The claim replaces the plan in the same transaction, so it can't be made twice."""
    room = change.room
    if room.moves_at and room.moves_at <= change.now:
        for planned in Score.objects.filter(game=room.game_id, has_left=False):
            if planned.plan_at == room.moves_at:
                judge_claim(change, own_score(change, planned.user), planned.plan)
                return


def _require_playable(mode: str, level: int) -> None:
    if level not in LEVELS:
        raise invalid("bad_level", f"A computer’s level is from 1 to {len(LEVELS)}.")
    if (rules := find_mode(mode)).twist.face_down:
        raise invalid("no_computers", f"Computers don’t play {rules.name}.")
