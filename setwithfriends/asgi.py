import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "setwithfriends.settings")
django.setup(set_prefix=False)

from games.core.consumers.hub import hub  # noqa: E402
from games.site.routing import urlpatterns  # noqa: E402
from setwithfriends import database, housekeeping, installation  # noqa: E402
from setwithfriends.bad_requests import Handler  # noqa: E402
from setwithfriends.proxies import ProxyWarningMiddleware  # noqa: E402
from setwithfriends.staticfiles import collect_if_changed  # noqa: E402

installation.prepare_to_serve()
collect_if_changed()
database.set_deadlines()
housekeeping.start()
# Due times must be met even before the first socket opens, and daphne sends no lifespan events.
twisted_loop.call_soon_threadsafe(hub.start)

application = ProxyWarningMiddleware(
    ProtocolTypeRouter({"http": Handler(), "websocket": URLRouter(urlpatterns)})
)
