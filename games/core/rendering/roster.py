"""Draws who is in a room. Each line is rendered once a language, since a crowd has hundreds."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.core.rendering.scores import RosterLine
from games.core.rendering.view import RoomView
from games.models import Role, Status


def roster_context(view: RoomView) -> dict[str, Any]:
    """What templates/core/room/roster.html needs."""
    return _context(view, view.players, view.spectators)


def needs_whole_roster(before: RoomView, after: RoomView) -> bool:
    """Whether more has changed than people's points, and who has come in at the end."""
    had, kept = before.players, after.players[: len(before.players)]
    return (
        _marks(before) != _marks(after)
        or {line.person: line.seat for line in had} != {line.person: line.seat for line in kept}
        or before.spectators != after.spectators[: len(before.spectators)]
    )


def render_roster(view: RoomView) -> str:
    return render_to_string("core/room/roster.html", roster_context(view))


def render_roster_changes(before: RoomView, after: RoomView) -> str:
    """Points are sent by themselves, and the page puts the lines in order."""
    kept, players = after.players[: len(before.players)], after.players[len(before.players) :]
    spectators = after.spectators[len(before.spectators) :]
    html = "".join(map(render_points, set(kept) - set(before.players)))
    if players or spectators:
        context = _context(after, players, spectators)
        html += render_to_string("core/room/roster.html#arrivals", context)
    return html


def render_points(line: RosterLine) -> str:
    return render_to_string("core/room/roster.html#points", {"line": line})


def _marks(view: RoomView) -> tuple[object, ...]:
    """What bears on every line, or on the headings."""
    is_hidden = any(line.points is None for line in view.players)
    is_over = view.status == Status.FINISHED
    return view.owner, view.host, view.stakes.is_rated, is_hidden, is_over, bool(view.spectators)


def _context(
    view: RoomView, players: Iterable[RosterLine], spectators: Iterable[RosterLine]
) -> dict[str, Any]:
    is_rated, language = view.stakes.is_rated, get_language()

    def draw(line: RosterLine) -> str:
        return _line(line, line.person == view.host, line.person == view.owner, is_rated, language)

    return {
        "player_count": len(view.players),
        "player_lines": SafeString("".join(map(draw, players))),
        "spectator_count": len(view.spectators),
        "spectator_lines": SafeString("".join(map(draw, spectators))),
    }


@lru_cache(maxsize=2048)
def _line(line: RosterLine, is_host: bool, is_owner: bool, is_rated: bool, language: str) -> str:
    """The language is active while this runs. It is an argument so that it is in the key."""
    partial = "spectator" if line.seat and line.seat.role != Role.PLAYER else "player"
    context = {"line": line, "is_host": is_host, "is_owner": is_owner, "is_rated": is_rated}
    return render_to_string(f"core/room/roster.html#{partial}", context)
