"""Chat is rendered a line at a time, so that each socket can leave out the people it blocks."""

from collections.abc import Iterable
from typing import TypeAlias

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.models import Message
from games.queries.viewers import Viewer

Line: TypeAlias = tuple[int, str]
"""Its author's id, and its HTML."""


def render_lines(messages: Iterable[Message]) -> list[Line]:
    return [(m.author_id, render_to_string("chat/message.html", {"message": m})) for m in messages]


def lines_for(viewer: Viewer, lines: Iterable[Line]) -> SafeString:
    visible = (html for author, html in lines if author not in viewer.blocked)
    return mark_safe("".join(visible))  # noqa: S308  A template has escaped each.


def chat_fragment(viewer: Viewer, lines: Iterable[Line], *, is_whole: bool) -> str:
    html = lines_for(viewer, lines)
    if is_whole:
        return render_to_string("chat/whole.html", {"lines": html, "viewer": viewer})
    return f'<div id="messages" hx-swap-oob="beforeend">{html}</div>' if html else ""
