"""Renders a room's change once, the same for every viewer."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from enum import StrEnum
from typing import Literal, TypedDict

from django.conf import settings
from django.template.loader import render_to_string

from accounts.refusals import Refused
from games.engine import MODES
from games.engine.computers import LEVELS
from games.models import Message, Move, Score
from games.push import fragments
from games.push.chat import Line, chat_fragment, render_lines
from games.push.layer import Outbox, room_group
from games.push.lobby import render_announcement
from games.queries.chat import recent_messages
from games.queries.room_state import RoomState
from games.queries.viewers import Viewer


class Part(StrEnum):
    """The fragments of the room page. Most have a template in templates/rooms/parts/."""

    STATE = "state"
    PLAYERS = "players"
    SETUP = "setup"
    SWITCHES = "switches"
    RESULTS = "results"
    CARDS = "cards"
    LOG = "log"
    CHAT = "chat"
    TURNED = "turned"
    """The face-down board, only for those who have cards up."""


TEMPLATED = (Part.STATE, Part.PLAYERS, Part.SETUP, Part.SWITCHES, Part.RESULTS, Part.LOG)


class RoomPush(TypedDict):
    type: Literal["change"]
    group: str
    version: int
    due_at: float | None
    html: str
    cards: dict[str, str]
    """The table, by the id of anyone who sees it differently, and under "" for the rest."""
    private: dict[str, str]
    """What only one person may see, by their id."""
    chat: list[Line]
    is_whole_chat: bool


def push_change(
    state: RoomState, parts: Collection[Part], move: Move | None, message: Message | None
) -> None:
    push = _render(state, {*parts, Part.CARDS} if move else parts)
    if move and Part.LOG not in parts:
        push["html"] += fragments.move(state, move)
        if state.room.is_hiding_scores:
            push["private"] = _own_points([move.score])
    if message:
        push["chat"] = render_lines([message])
    Outbox.send(dict(push))


def whole_room(code: str) -> RoomPush:
    push = _render(RoomState.load(code), set(Part))
    push["html"] += render_announcement()
    return push


def html_for(viewer: Viewer, push: RoomPush) -> str:
    me = str(viewer.user_id)
    own = push["cards"].get(me, push["cards"].get("", "")) + push["private"].get(me, "")
    return push["html"] + own + chat_fragment(viewer, push["chat"], is_whole=push["is_whole_chat"])


def page_context(state: RoomState) -> dict[str, object]:
    """What the parts are rendered with, on the page and in pushes alike."""
    return {
        "state": state,
        "room": state.room,
        "game": state.game,
        "modes": MODES.values(),
        "levels": LEVELS,
        "lockout_ms": settings.LOCKOUT // timedelta(milliseconds=1),
        "site_has_chat": settings.CHAT,
    }


def render_refusal(refusal: Refused, action: str = "") -> str:
    return render_to_string("site/socket_refusal.html", {"refusal": refusal, "action": action})


def render_hint(places: list[int]) -> str:
    return f'<data id="hint" value="{" ".join(map(str, places))}"></data>'


def _cards(state: RoomState, parts: Collection[Part]) -> dict[str, str]:
    cards: dict[str, str] = {"": fragments.cards(state)} if Part.CARDS in parts else {}
    if state.is_face_down and (cards or Part.TURNED in parts):
        for score in state.scores:
            if score.cards_up:
                cards[str(score.user_id)] = fragments.cards(state, score.user_id)
    return cards


def _own_points(scores: Iterable[Score]) -> dict[str, str]:
    return {
        str(score.user_id): fragments.points(score.user_id, score)
        for score in scores
        if not score.has_left
    }


def _render(state: RoomState, parts: Collection[Part]) -> RoomPush:
    room, context = state.room, page_context(state)
    html = "".join(
        render_to_string(f"rooms/parts/{part}.html", context) for part in TEMPLATED if part in parts
    )
    return RoomPush(
        type="change",
        group=room_group(room.code),
        version=room.version,
        due_at=room.due_at.timestamp() if room.due_at else None,
        html=f'<data id="version" value="{room.version}"></data>{html}',
        cards=_cards(state, parts),
        private=_own_points(state.scores)
        if room.is_hiding_scores and Part.PLAYERS in parts
        else {},
        chat=render_lines(recent_messages(room)) if Part.CHAT in parts else [],
        is_whole_chat=Part.CHAT in parts,
    )
