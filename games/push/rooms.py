"""Renders a room's change once, the same for every viewer."""

from collections.abc import Collection
from enum import StrEnum
from typing import Literal, TypedDict

from django.template.loader import render_to_string

from accounts.refusals import Refused
from games.engine import MODES
from games.models import Move, Room
from games.push.layer import Outbox, room_group
from games.queries.rooms import RoomState


class Part(StrEnum):
    """The fragments of the room page, each with a template in templates/rooms/parts/."""

    STATE = "state"
    PLAYERS = "players"
    SETUP = "setup"
    RESULTS = "results"
    CARDS = "cards"
    LOG = "log"


class RoomPush(TypedDict):
    type: Literal["room"]
    code: str
    version: int
    due_at: float | None
    html: str


def push_change(room: Room, parts: Collection[Part], move: Move | None) -> None:
    state = RoomState(room)
    html = _render(state, parts)
    if move and Part.LOG not in parts:
        html += render_to_string("rooms/parts/move.html", {"game": room.game, "move": move})
    Outbox.send(room_group(room.code), dict(_message(room, html)))


def whole_room(code: str) -> RoomPush:
    state = RoomState.load(code)
    return _message(state.room, _render(state, set(Part)))


def page_context(state: RoomState) -> dict[str, object]:
    """What the parts are rendered with, on the page and in pushes alike."""
    return {"state": state, "room": state.room, "game": state.game, "modes": MODES.values()}


def render_refusal(refusal: Refused) -> str:
    return render_to_string("rooms/parts/refusal.html", {"refusal": refusal})


def _render(state: RoomState, parts: Collection[Part]) -> str:
    context = page_context(state)
    return "".join(
        render_to_string(f"rooms/parts/{part}.html", context) for part in Part if part in parts
    )


def _message(room: Room, html: str) -> RoomPush:
    return RoomPush(
        type="room",
        code=room.code,
        version=room.version,
        due_at=room.due_at.timestamp() if room.due_at else None,
        html=f'<data id="version" value="{room.version}"></data>{html}',
    )
