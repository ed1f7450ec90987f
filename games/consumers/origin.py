from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.consumers.wire import header, reject


class SameOriginMiddleware:
    """Turns away other sites' pages, to which a browser lends its cookies.

    Channels' own validator would let in a page from any port of an allowed host.
    """

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if is_same_origin(header(scope, "origin"), header(scope, "host")):
            await self.inner(scope, receive, send)
        else:
            await reject(scope, receive, send)


def is_same_origin(origin: str, host: str) -> bool:
    if settings.SITE_URL and origin == settings.SITE_URL:
        return True
    if host == urlsplit(settings.SITE_URL).netloc:
        return False
    domain, _ = split_domain_port(host)
    is_ours = validate_host(domain, settings.ALLOWED_HOSTS)
    return is_ours and origin in (f"http://{host}", f"https://{host}")
