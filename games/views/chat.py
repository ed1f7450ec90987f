from django.http import HttpRequest

from accounts.sessions import signed_in
from games.models import Room
from games.push.chat import lines_for, render_lines
from games.queries.chat import recent_messages
from games.queries.viewers import Viewer


def chat_context(request: HttpRequest, room: Room | None) -> dict[str, object]:
    """What templates/chat/chat.html needs."""
    viewer = Viewer.of(signed_in(request))
    return {"viewer": viewer, "lines": lines_for(viewer, render_lines(recent_messages(room)))}
