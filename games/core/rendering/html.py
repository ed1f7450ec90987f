"""A room as HTML: the page's context, and the parts of it that differ between two versions."""

import json
from datetime import timedelta
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.core.queries.sockets import Viewer
from games.core.rendering import roster
from games.core.rendering.chat import ChatChange
from games.core.rendering.messages import PageEvent, render_events
from games.core.rendering.view import RoomView
from games.core.rendering.visibility import RoomChange
from games.engine.computers import LEVELS
from games.engine.formats import FORMATS
from games.models.options import OWNER_OPTIONS, TEAM_COUNTS

# These can differ from one viewer to the next.
OWN_PARTS = {
    "core/room/hud.html#cards-left": ("cards_left",),
    "core/room/table.html#found": ("found", "game_rules"),
    "core/room/table.html#table": ("table",),
    "core/room/watch.html": ("watch",),
}
# These are drawn inside other parts too, which they don't cause to be sent again.
NESTED = ("cards_left", "rematch")
TIME_LIMITS_OFFERED = {minutes: minutes * 60 for minutes in (1, 2, 3, 5, 10)}
FIRST_TO_OFFERED = (2, 3, 5)
SCREEN_PARTS = {
    "core/screen/screen.html#state": (
        *("name", "status", "starts_at", "host", "options", "format", "rules", "game"),
        *("match", "is_in_class", "has_chosen_deck"),
        *("together", "panel", "is_closed", "invitation_stamp"),
    ),
    "core/screen/field.html": (
        *("match", "status", "players", "format", "ending", "panel", "is_in_class"),
        *("game", "team_scores", "lineups"),
    ),
    "core/screen/board.html": ("table", "found", "log", "game_rules", "cards_left"),
}


# Each part, and the fields of the view that it shows. It is given no others, so it can't go stale.
# The roster and the log have rules of their own below.
COMMON_PARTS = {
    "core/room/hud.html#state": (
        *("status", "starts_at", "host", "options", "format", "rules", "game"),
        *("is_solo", "is_sprint", "can_restart"),
    ),
    "core/room/hud.html#rule": ("options", "format", "rules", "own_title", "own_rule", "is_sprint"),
    "core/room/setup.html#next-game": (
        *("code", "is_finished", "options", "format", "rules", "host"),
        *("is_rematch", "is_waiting_for_company", "is_sprint"),
    ),
    "core/room/setup.html#mode": ("rules",),
    "core/room/setup.html#stakes": ("stakes",),
    "core/room/setup.html#setup": ("code", "options", "format", "rules", "is_crowded"),
    "core/room/menu.html#switches": ("options",),
    "core/room/menu.html#name": ("name",),
    "core/room/about.html": ("name", "owner", "host", "stakes", "is_finished"),
    "core/room/room.html#chosen-deck": ("has_chosen_deck",),
    "core/room/match.html": ("match",),
    "core/room/together.html": ("together", "game_rules"),
    "core/teams/scores.html": ("team_scores", "is_playing"),
    "core/teams/lineups.html": ("code", "lineups", "format"),
    "local/offline/lost.html": ("rules", "is_solo"),
    "solo/pace.html#pace": ("solo", "game_rules", "is_sprint"),
    "solo/pace.html#times": ("solo", "game_rules"),
    "core/ending/ending.html": (
        *("code", "ending", "match", "game", "game_rules", "solo"),
        "has_chosen_deck",
    ),
    "core/ending/ending.html#rematch": ("rematch", "match"),
    "core/room/room.html#panel": ("panel",),
}
# These come round again with the same fields, for each newcomer or each game, so they are kept.
KEPT_PARTS = {
    "core/room/hud.html#rule",
    "core/room/setup.html#next-game",
    "core/room/setup.html#mode",
    "core/room/setup.html#stakes",
    "core/room/setup.html#setup",
    "core/room/menu.html#switches",
    "core/room/about.html",
    "local/offline/lost.html",
}


def room_context(view: RoomView) -> dict[str, Any]:
    """What the room's page is rendered with. Its parts get a share of the same."""
    names = chain(*COMMON_PARTS.values(), *OWN_PARTS.values(), ("version", "log"))
    fields = _fields(view, tuple(names)) | roster.roster_context(view)
    return _constants() | fields | {"events": json.dumps(_events(None, view, {}))}


class PagePush:
    """Brings pages from one version of a room to another, or from nothing to the whole of it."""

    def __init__(self, change: RoomChange) -> None:
        self._change = change
        before, after = change.before.public if change.before else None, change.after.public
        self._has_new_roster = before is not after and (
            before is None or roster.needs_whole_roster(before, after)
        )
        self._common = changed_parts(COMMON_PARTS, before, after) + change.announcement
        self._has_new_state = _differ(before, after, COMMON_PARTS["core/room/hud.html#state"])
        if self._has_new_roster:
            self._common += roster.render_roster(after)
        elif before and before is not after:
            self._common += roster.render_roster_changes(before, after)
        old_chat = None if before is None or change.is_chat_edited else before.chat
        self._chat = ChatChange(old_chat, after.chat)
        self._messages: dict[tuple[object, ...], str] = {}

    def messages(self, viewer: Viewer) -> list[str]:
        old, new = self._change.before, self._change.after
        before, after = old.of(viewer.user_id) if old else None, new.of(viewer.user_id)
        if (audience := (before, after, viewer.blocked, viewer.mute)) not in self._messages:
            places = new.places_changed_since(old, viewer.user_id) if old else {}
            updated, *events = _events(before, after, places)
            if before is None or before.next_deals != after.next_deals:
                updated["next_deals"] = after.next_deals and after.next_deals.encoded()
            self._messages[audience] = (
                _render("core/room/room.html#version", version=after.version)
                + self._common
                + self._own_parts(before, after)
                + self._chat.html(viewer)
                + render_events(updated, *events, *self._chat.events(viewer))
            )
        return [self._messages[audience]]

    def _own_parts(self, before: RoomView | None, after: RoomView) -> str:
        html = changed_parts(OWN_PARTS, before, after)
        # The common parts have just drawn what anyone may see of these two.
        if self._has_new_state and before and before.cards_left == after.cards_left:
            html += _render("core/room/hud.html#cards-left", cards_left=after.cards_left)
        if after.me and (self._has_new_roster or before is None or before.me != after.me):
            html += roster.render_points(after.me)
        if before is None or after.log[: len(before.log)] != before.log:
            html += _render("core/room/table.html#log", log=after.log, game_rules=after.game_rules)
        elif entries := after.log[len(before.log) :]:
            html += _render("core/room/table.html#logged", log=entries, game_rules=after.game_rules)
        return html


def changed_parts(
    parts: dict[str, tuple[str, ...]], before: RoomView | None, after: RoomView
) -> str:
    return "".join(
        _part(part, after, names) for part, names in parts.items() if _differ(before, after, names)
    )


def _part(part: str, view: RoomView, names: tuple[str, ...]) -> str:
    if part not in KEPT_PARTS:
        return _render(part, **_constants(), **_fields(view, (*names, *NESTED)))
    fields = _fields(view, names)
    options = tuple(fields.pop("options", {}).items())
    return _kept_part(part, get_language(), settings.CHAT, options, **fields)


@lru_cache(maxsize=1024)
def _kept_part(
    part: str, language: str, has_chat: bool, options: tuple[tuple[str, Any], ...], **fields: Any
) -> str:
    """`language` and `has_chat` are arguments only so that they are in the key."""
    return _render(part, **_constants(), **fields, options=dict(options))


def _differ(before: RoomView | None, after: RoomView, names: tuple[str, ...]) -> bool:
    fields_of = attrgetter(*names)
    return before is None or fields_of(before) != fields_of(after)


def _events(before: RoomView | None, after: RoomView, places: PageEvent) -> list[PageEvent]:
    """The whole state has the latest of each kind, and a page skips those that it has had."""
    events: list[PageEvent] = [{"type": "updated", "is_whole": before is None}]
    game = after.latest_game
    if after.log and (before is None or _has_moved(before, after)):
        move, me = after.log[-1], after.me
        finder = move.finder or (me.person if me and me.last_move == move.number else None)
        scored = {"game": game, "number": move.number, "cards": move.cards}
        events.append({"type": "claim_scored", **scored, "finder": finder and finder.id, **places})
    if before is None or (before.status, before.latest_game) != (after.status, game):
        events.append({"type": "status_changed", "status": after.status, "game": game})
    return events


def _has_moved(before: RoomView, after: RoomView) -> bool:
    """Turning to another racer's board is no move."""
    old, new = (view.watch.chosen if view.watch else None for view in (before, after))
    return old == new and before.table.move_count != after.table.move_count


def _fields(view: RoomView, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(view, name) for name in names}


def _constants() -> dict[str, Any]:
    return {
        "formats": FORMATS.values(),
        "time_limits": TIME_LIMITS_OFFERED,
        "first_to_offered": FIRST_TO_OFFERED,
        "team_counts": TEAM_COUNTS,
        "levels": LEVELS,
        "owner_options": OWNER_OPTIONS,
        "lockout_ms": settings.LOCKOUT // timedelta(milliseconds=1),
        "site_has_chat": settings.CHAT,
    }


def _render(template: str, **context: Any) -> str:
    return render_to_string(template, context)


def screen_context(view: RoomView) -> dict[str, Any]:
    return {name: getattr(view, name) for name in chain(*SCREEN_PARTS.values())}


class ScreenPush:
    def __init__(self, change: RoomChange) -> None:
        before = change.before.public if change.before else None
        html = changed_parts(SCREEN_PARTS, before, change.after.public)
        updated = {"type": "updated", "is_whole": before is None}
        self._messages = [html + render_events(updated)] if html else []

    def messages(self, viewer: Viewer) -> list[str]:
        return self._messages
