from typing import Any

from django.urls import path, re_path

from games.consumers.auth import session_auth
from games.consumers.lobby import LobbyConsumer
from games.consumers.rooms import RoomConsumer
from games.consumers.wire import reject

urlpatterns: list[Any] = [
    path("ws/lobby/", session_auth(LobbyConsumer.as_asgi()), name="lobby"),
    path("ws/rooms/<str:code>/", session_auth(RoomConsumer.as_asgi()), name="rooms"),
    re_path("", reject),  # type: ignore[arg-type]
]
