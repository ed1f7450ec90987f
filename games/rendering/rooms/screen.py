"""A room on the big screen, which shows only what anyone may see, whoever has opened it."""

from itertools import chain
from typing import Any

from games.queries.viewers import Viewer
from games.rendering.messages import render_events
from games.rendering.rooms.html import changed_parts
from games.rendering.rooms.view import RoomView
from games.rendering.rooms.visibility import RoomChange

PARTS = {
    "screens/screen.html#state": (
        *("name", "status", "starts_at", "host", "options", "format", "rules", "game"),
        *("team", "standings", "is_closed"),
    ),
    "screens/field.html": ("status", "players", "format", "ending", "standings", "game_rules"),
    "screens/board.html": ("table", "found", "log", "game_rules"),
}


def screen_context(view: RoomView) -> dict[str, Any]:
    return {name: getattr(view, name) for name in chain(*PARTS.values())}


class ScreenPush:
    def __init__(self, change: RoomChange) -> None:
        before = change.before.public if change.before else None
        html = changed_parts(PARTS, before, change.after.public)
        updated = {"type": "updated", "is_whole": before is None}
        self._messages = [html + render_events(updated)] if html else []

    def messages(self, viewer: Viewer) -> list[str]:
        return self._messages
