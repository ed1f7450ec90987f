from django.template.loader import render_to_string

from games.push.chat import Line, render_lines
from games.queries.chat import recent_messages
from games.queries.lobby import announcement, people_online, public_rooms

LISTED_ROOMS = 60


def lobby_context() -> dict[str, object]:
    return {"rooms": public_rooms()[:LISTED_ROOMS], "online": people_online().count()}


def render_rooms() -> str:
    return render_to_string("lobby/rooms.html", lobby_context())


def render_chat() -> dict[int, Line]:
    messages = recent_messages(None)
    return dict(zip((message.pk for message in messages), render_lines(messages), strict=True))


def render_announcement() -> str:
    return render_to_string("site/announcement.html", {"announcement": announcement()})
