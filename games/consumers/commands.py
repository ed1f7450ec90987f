"""What a room's socket can be asked to do. docs/socket.md describes each message."""

import time

from accounts.models import User
from accounts.refusals import Refused, invalid
from games import actions
from games.consumers.sockets import Message

STALE_CLAIM_MS = 5000


def run(message: Message, *, code: str, by: User) -> None:
    match message.required("action", str):
        case "claim":
            _refuse_if_stale(message)
            actions.claim(code=code, by=by, cards=message.required("cards", list))
        case "start":
            actions.start_game(code=code, by=by)
        case "end":
            actions.end_game(code=code, by=by)
        case "configure":
            mode, late_join = message.optional("mode", str), message.optional("late_join", bool)
            actions.configure_room(code=code, by=by, mode=mode, late_join=late_join)
        case "kick":
            actions.kick(code=code, by=by, name=message.required("name", str))
        case "play":
            actions.join_room(code=code, by=by)
        case "watch":
            actions.join_room(code=code, by=by, watch=True)
        case _:
            raise invalid("unknown_action", "There is no such action.")


def _refuse_if_stale(message: Message) -> None:
    """A connection that has silently stalled delivers its claims when it recovers."""
    sent_at = message.optional("sent_at", int)
    if sent_at is not None and sent_at < time.time() * 1000 - STALE_CLAIM_MS:
        raise Refused("stale_claim", "That claim was held up on the way, so it didn’t count.")
