from typing import Any

from django.urls import path, re_path

from games.consumers.room import RoomConsumer
from games.consumers.sockets import reject

urlpatterns: list[Any] = [
    path("ws/rooms/<str:code>/", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", reject),  # type: ignore[arg-type]
]
