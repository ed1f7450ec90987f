"""What a socket can be asked to do. docs/socket.md describes each command."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.models import User
from accounts.refusals import invalid
from games.core import serializers as bodies
from games.core.actions.chat import say
from games.core.actions.claims import claim, turn
from games.core.actions.computers import add_computer
from games.core.actions.games import end_game, restart_game, start_game
from games.core.actions.practice import hint, set_hand, set_paused
from games.core.actions.rooms import configure_room, deal_teams, hand_over
from games.core.actions.seats import ask_for_rematch, join_room, kick, seat_person, watch_board

MAX_MESSAGE_BYTES = 4096


@dataclass(frozen=True)
class Caller:
    user: User
    code: str | None
    """Their room's, or None in the lobby."""
    is_program: bool
    arrived_at: datetime


@dataclass(frozen=True)
class Command:
    action: Callable[..., object]
    body: type[serializers.Serializer[Any]] = serializers.Serializer
    is_move: bool = False
    """Whether it matters when it arrived, and whether a program made it."""

    def run(self, caller: Caller, message: dict[str, Any]) -> object:
        fields = self._read(message)
        if self.is_move:
            fields |= {"by_program": caller.is_program, "arrived_at": caller.arrived_at}
        return self.action(code=caller.code, by=caller.user, **fields)

    def _read(self, message: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(self._serializer.run_validation(message))
        except serializers.ValidationError as error:
            errors = serializers.as_serializer_error(error)
        # DRF lists a field's own errors, and gives those of its items by their places.
        has_bad_card = isinstance(errors.get("cards"), dict)
        code = "malformed_claim" if has_bad_card else "bad_message"
        raise invalid(code, bodies.first_error(errors)[1])

    @cached_property
    def _serializer(self) -> serializers.Serializer[Any]:
        """A serializer takes longer to build its fields than to use them."""
        return self.body()


LOBBY_COMMANDS = {"chat": Command(say, bodies.ChatSerializer)}
ROOM_COMMANDS = LOBBY_COMMANDS | {
    "claim": Command(claim, bodies.ClaimSerializer, is_move=True),
    "turn": Command(turn, bodies.PlaceSerializer, is_move=True),
    "hint": Command(hint, bodies.HintRequestSerializer),
    "play": Command(join_room),
    "watch": Command(partial(join_room, watch=True)),
    "watch_board": Command(watch_board, bodies.NameSerializer),
    "helping_hand": Command(set_hand, bodies.HandSerializer),
    "start": Command(start_game, bodies.StartSerializer),
    "restart": Command(restart_game),
    "rematch": Command(ask_for_rematch),
    "end": Command(end_game),
    "pause": Command(partial(set_paused, is_paused=True)),
    "resume": Command(partial(set_paused, is_paused=False)),
    "configure": Command(configure_room, bodies.RoomSettingsSerializer),
    "bot": Command(add_computer, bodies.LevelSerializer),
    "seat": Command(seat_person, bodies.SeatSerializer),
    "deal_teams": Command(deal_teams, bodies.DealingSerializer),
    "kick": Command(kick, bodies.NameSerializer),
    "hand_over": Command(hand_over, bodies.NameSerializer),
}


def parse(text: str | None) -> dict[str, Any]:
    """A JSON object whose `action` is a string."""
    if text is None:
        raise invalid("bad_message", _("Send JSON as text, not as a binary frame."))
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise invalid("too_large", _("A message can be at most 4 KiB."))
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise invalid("bad_message", _("That message isn’t valid JSON.")) from None
    if not (isinstance(message, dict) and isinstance(message.get("action"), str)):
        raise invalid("bad_message", _("A message is a JSON object whose “action” is a string."))
    return message
