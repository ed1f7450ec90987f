import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "setwithfriends.settings")
django.setup(set_prefix=False)

from games.consumers.urls import urlpatterns  # noqa: E402
from setwithfriends.staticfiles import collect_if_changed  # noqa: E402

collect_if_changed()

application = ProtocolTypeRouter(
    {
        "http": ASGIHandler(),
        "websocket": URLRouter(urlpatterns),
    }
)
