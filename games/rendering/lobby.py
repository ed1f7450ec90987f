from collections.abc import Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string

from games.queries.lobby import Online, public_rooms, who_is_online
from games.queries.viewers import Viewer

LISTED_ROOMS = 60


@dataclass(frozen=True)
class Lobby:
    """Rendered once for all of a worker's sockets."""

    rooms: str
    online: Online
    headcounts: Mapping[bool, str]
    """By whether anyone but the viewer is online."""

    def html(self, viewer: Viewer) -> str:
        return self.rooms + self.headcounts[self.online.has_company(viewer.user_id)]


def lobby_context(viewer: Viewer) -> dict[str, object]:
    online = who_is_online()
    return _rooms_context() | {"online": online, "has_company": online.has_company(viewer.user_id)}


def render_lobby() -> Lobby:
    online = who_is_online()
    headcounts = {
        each: render_to_string("lobby/lobby.html#online", {"online": online, "has_company": each})
        for each in (True, False)
    }
    return Lobby(render_to_string("lobby/lobby.html#rooms", _rooms_context()), online, headcounts)


def _rooms_context() -> dict[str, object]:
    return {"rooms": public_rooms()[:LISTED_ROOMS]}
