from typing import Any

from django.urls import path

from games.core.consumers.handshake import session_auth, token_or_session_auth
from games.core.consumers.lobby import LobbyConsumer
from games.core.consumers.rooms import RoomConsumer, ScreenConsumer, StreamConsumer

urlpatterns: list[Any] = [
    path("ws/lobby/", session_auth(LobbyConsumer.as_asgi()), name="lobby"),
    path("ws/rooms/<str:code>/", session_auth(RoomConsumer.as_asgi()), name="rooms"),
    path("ws/rooms/<str:code>/screen/", session_auth(ScreenConsumer.as_asgi()), name="screen"),
    path("ws/v1/rooms/<str:code>/", token_or_session_auth(StreamConsumer.as_asgi()), name="stream"),
]
