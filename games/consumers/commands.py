"""Who may open a socket, and what it can be asked to do. docs/socket.md describes each."""

import time
from collections.abc import Callable

from accounts.models import User
from accounts.refusals import Refused, invalid
from accounts.sanctions import require_not_banned
from accounts.sessions import not_signed_in
from games import actions
from games.consumers.wire import Command
from games.models import Room, Seat
from games.push.rooms import render_hint, render_refusal
from games.queries.rooms import find_room, not_in_room

STALE_CLAIM_MS = 5000


def enter_lobby(user: User | None) -> None:
    if user:
        require_not_banned(user)
        actions.stamp_seen([], [user.pk])


def enter_room(user: User | None, typed: str, address: str) -> Seat:
    if user is None:
        raise not_signed_in()
    require_not_banned(user)
    room, seat = find_room(typed, user=user, address=address)
    if seat is None:
        raise not_in_room()
    actions.visit(room, seat)
    return seat


def run(command: Command, *, code: str | None, by: User | None) -> str:
    """Returns any HTML that is for the sender alone. No code means the lobby."""
    action = command.required("action", str)
    if by is None:
        raise not_signed_in()
    if action == "chat":
        actions.say(code=code, by=by, text=command.required("text", str))
    elif code and action in ROOM_COMMANDS:
        ROOM_COMMANDS[action](command, code, by)
    elif code and action in ROOM_QUESTIONS:
        return ROOM_QUESTIONS[action](command, code, by)
    else:
        raise invalid("unknown_action", "There is no such action.")
    return ""


def _claim(command: Command, code: str, by: User) -> None:
    # A connection that has silently stalled delivers its claims when it recovers.
    sent_at = command.optional("sent_at", int)
    if sent_at is not None and sent_at < time.time() * 1000 - STALE_CLAIM_MS:
        raise Refused("stale_claim", "That claim was held up on the way, so it didn’t count.")
    actions.claim(code=code, by=by, cards=command.required("cards", list))


def _configure(command: Command, code: str, by: User) -> None:
    switches = {name: command.optional(name, bool) for name in Room.SWITCHES}
    actions.configure_room(code=code, by=by, mode=command.optional("mode", str), **switches)


def _hint(command: Command, code: str, by: User) -> str:
    hint = actions.hint(code=code, by=by, whole=bool(command.optional("whole", bool)))
    return render_hint(hint.places)


def _turn(command: Command, code: str, by: User) -> str:
    miss = actions.turn(code=code, by=by, place=command.required("place", int)).miss
    return render_refusal(miss) if miss else ""


ROOM_QUESTIONS: dict[str, Callable[[Command, str, User], str]] = {"hint": _hint, "turn": _turn}

ROOM_COMMANDS: dict[str, Callable[[Command, str, User], object]] = {
    "claim": _claim,
    "configure": _configure,
    "start": lambda _, code, by: actions.start_game(code=code, by=by),
    "end": lambda _, code, by: actions.end_game(code=code, by=by),
    "kick": lambda c, code, by: actions.kick(code=code, by=by, name=c.required("name", str)),
    "pause": lambda _, code, by: actions.set_paused(code=code, by=by, is_paused=True),
    "resume": lambda _, code, by: actions.set_paused(code=code, by=by, is_paused=False),
    "bot": lambda c, code, by: actions.add_computer(
        code=code, by=by, level=c.required("level", int)
    ),
    "play": lambda _, code, by: actions.join_room(code=code, by=by),
    "watch": lambda _, code, by: actions.join_room(code=code, by=by, watch=True),
}
