from django.template.loader import render_to_string

from games.queries.lobby import people_online, public_rooms

LISTED_ROOMS = 60


def lobby_context() -> dict[str, object]:
    return {"rooms": public_rooms()[:LISTED_ROOMS], "online": people_online().count()}


def render_rooms() -> str:
    return render_to_string("lobby/lobby.html#rooms", lobby_context())
