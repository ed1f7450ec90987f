"""Gathers the sockets of the core and of each feature."""

from typing import Any

from django.urls import path, re_path

from games.clubs.consumers import WatchConsumer
from games.core.consumers import urls as core
from games.core.consumers.handshake import reject, session_auth
from games.friends.notices.consumers import TrayConsumer

urlpatterns: list[Any] = [
    *core.urlpatterns,
    path("ws/watch/<slug:key>/", session_auth(WatchConsumer.as_asgi()), name="watch"),
    path("ws/notices/", session_auth(TrayConsumer.as_asgi()), name="notices"),
    re_path("", reject),  # type: ignore[arg-type]
]
