import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "setwithfriends.settings")
django.setup(set_prefix=False)

from games.consumers.urls import urlpatterns  # noqa: E402
from setwithfriends.bad_requests import Handler  # noqa: E402
from setwithfriends.deadlines import set_database_deadlines  # noqa: E402
from setwithfriends.proxies import ProxyWarningMiddleware  # noqa: E402
from setwithfriends.staticfiles import collect_if_changed  # noqa: E402

collect_if_changed()
set_database_deadlines()

application = ProxyWarningMiddleware(
    ProtocolTypeRouter({"http": Handler(), "websocket": URLRouter(urlpatterns)})
)
