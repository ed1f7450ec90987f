"""A room as HTML: the page's context, and the parts of it that differ between two versions."""

import json
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from games.engine import MODES
from games.engine.computers import LEVELS
from games.models import Status
from games.models.options import GAME_OPTIONS, OWNER_OPTIONS, ROOM_OPTIONS
from games.queries.viewers import Viewer
from games.rendering.chat import ChatChange
from games.rendering.messages import PageEvent, render_events
from games.rendering.rooms.view import RoomView
from games.rendering.rooms.visibility import RoomChange

# Each part that is the same for everyone, and the fields of the view that it shows. It is given
# no others, so it can't go stale. The roster, the log and the table have rules of their own below.
PARTS = {
    "rooms/hud.html#state": ("status", "starts_at", "host", "options", "rules", "game"),
    "rooms/hud.html#rule": ("options", "rules", "game"),
    "rooms/hud.html#cards-left": ("cards_left",),
    "rooms/setup.html": ("options", "rules", "host", "is_rematch"),
    "rooms/menu.html#switches": ("options",),
    "rooms/menu.html#name": ("name",),
    "rooms/about.html": ("name", "owner", "host", "stakes", "status"),
    "rooms/results.html": ("code", "ending", "game", "game_rules"),
    "rooms/table.html#found": ("found", "game_rules"),
}
ROSTER = ("players", "spectators", "owner", "host", "stakes")


def room_context(view: RoomView) -> dict[str, Any]:
    """What the room's page is rendered with. Its parts get a share of the same."""
    return _constants() | vars(view) | {"events": json.dumps(_events(None, view, {}))}


class PagePush:
    """Brings pages from one version of a room to another, or from nothing to the whole of it."""

    def __init__(self, change: RoomChange) -> None:
        self._change = change
        before, after = change.before.public if change.before else None, change.after.public
        self._has_new_roster = before is None or _roster(before) != _roster(after)
        self._common = _common_parts(before, after, self._has_new_roster) + change.announcement
        old_chat = None if before is None or change.is_chat_edited else before.chat
        self._chat = ChatChange(old_chat, after.chat)
        self._places = change.after.places_changed_since(change.before) if change.before else {}
        self._messages: dict[tuple[object, ...], str] = {}

    def messages(self, viewer: Viewer) -> list[str]:
        before = self._change.before.of(viewer.user_id) if self._change.before else None
        after = self._change.after.of(viewer.user_id)
        if (audience := (before, after, viewer.blocked, viewer.mute)) not in self._messages:
            events = [*_events(before, after, self._places), *self._chat.events(viewer)]
            own = self._own_parts(before, after) + self._chat.html(viewer)
            self._messages[audience] = self._common + own + render_events(*events)
        return [self._messages[audience]]

    def _own_parts(self, before: RoomView | None, after: RoomView) -> str:
        """The table and the points, which are all that one viewer can see and another not."""
        drawn = self._change.after.public if before is None or self._has_new_roster else before
        parts = [
            _render("rooms/roster.html#points", line=line)
            for line in set(after.players) - set(drawn.players)
        ]
        if before is None or before.table != after.table:
            parts.append(_render("rooms/table.html#table", table=after.table))
        return "".join(parts)


def _common_parts(before: RoomView | None, after: RoomView, has_new_roster: bool) -> str:
    parts = [_render("rooms/room.html#version", version=after.version)]
    parts += [
        _render(part, **_constants(), **_fields(after, (*names, "cards_left")))
        for part, names in PARTS.items()
        if before is None or any(getattr(before, n) != getattr(after, n) for n in names)
    ]
    if has_new_roster:
        parts.append(_render("rooms/roster.html", **_fields(after, ROSTER)))
    if before is None or after.log[: len(before.log)] != before.log:
        parts.append(_render("rooms/table.html#log", log=after.log, game_rules=after.game_rules))
    elif entries := after.log[len(before.log) :]:
        parts.append(_render("rooms/table.html#logged", log=entries, game_rules=after.game_rules))
    return "".join(parts)


def _events(before: RoomView | None, after: RoomView, places: PageEvent) -> list[PageEvent]:
    """The whole state has the latest of each kind, and a page skips those that it has had."""
    events: list[PageEvent] = [{"type": "updated", "is_whole": before is None}]
    game = after.latest_game
    if after.log and (before is None or before.table.move_count != after.table.move_count):
        move = after.log[-1]
        finder = next((p.person.id for p in after.players if p.last_move == move.number), None)
        scored = {"game": game, "number": move.number, "cards": move.cards, "finder": finder}
        events.append({"type": "claim_scored", **scored, **places})
    if before is None or (before.status, before.latest_game) != (after.status, game):
        events.append({"type": "status_changed", "status": after.status, "game": game})
    return events


def _roster(view: RoomView) -> object:
    """All that the roster shows but points, which are sent by themselves and sorted by the page."""
    seats = {line.person: line.seat for line in view.players}
    is_hidden = any(line.points is None for line in view.players)
    marks = view.owner, view.host, view.stakes.is_rated
    return seats, view.spectators, marks, is_hidden, view.status == Status.FINISHED


def _fields(view: RoomView, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(view, name) for name in names}


def _constants() -> dict[str, Any]:
    return {
        "modes": MODES.values(),
        "levels": LEVELS,
        "game_options": GAME_OPTIONS.values(),
        "room_options": ROOM_OPTIONS.values(),
        "owner_options": OWNER_OPTIONS,
        "lockout_ms": settings.LOCKOUT // timedelta(milliseconds=1),
        "site_has_chat": settings.CHAT,
    }


def _render(template: str, **context: Any) -> str:
    return render_to_string(template, context)
