from typing import Any

from django.urls import path, re_path

from games.consumers.sockets import LobbyConsumer, RoomConsumer
from games.consumers.wire import reject

urlpatterns: list[Any] = [
    path("ws/lobby/", LobbyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/rooms/<str:code>/", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", reject),  # type: ignore[arg-type]
]
