"""The server's part in opening the site with no network.

The browser's part is static/js/local/offline/service-worker.js, which stores *copies* of a few
pages. A copy is in its reader's language and look, but is drawn for nobody, since the next person
at the device may see it.
"""

import hashlib
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.forms import PreferencesForm
from accounts.preferences import Preferences
from accounts.refusals import Refused, require_valid
from games.engine import MODES
from games.learn.tutorial import STEPS

COPY_HEADER = "Offline-Copy"


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    """Stands in for any page that can't be reached, and names the other pages to store."""
    # The page after the last step is the ending.
    steps = [reverse("learn-tutorial", query={"step": n}) for n in range(1, len(STEPS) + 2)]
    return render(request, "local/offline/page.html", {"stored_pages": [reverse("local"), *steps]})


@require_safe
def solo_shortcut(request: HttpRequest) -> HttpResponse:
    mode = MODES[Preferences.of(request.user).mode]
    return render(request, "local/offline/solo_shortcut.html", {"mode": mode})


def worker_url(preferences: Preferences) -> str:
    """The address holds all that the copies depend on, since a new address installs new copies."""
    look = {name: getattr(preferences, name) for name in PreferencesForm.base_fields}
    query = urlencode({"version": site_version(), "language": get_language(), **look}, doseq=True)
    return f"{static('js/local/offline/service-worker.js')}?{query}"


@cache
def site_version() -> str:
    """A digest of what pages are made from. Every worker of a site arrives at the same one."""
    sources = (
        (settings.ASSETS_DIR / "templates", "*.html"),
        (settings.PACKAGE_DIR.parent / "games", "*.py"),
        *((folder, "*.*") for folder in settings.STATICFILES_DIRS),
        *((folder, "*.mo") for folder in settings.LOCALE_PATHS),
    )
    digest = hashlib.sha256(settings.SITE_NAME.encode())
    for folder, pattern in sources:
        for path in sorted(folder.rglob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class CopyReader(AnonymousUser):
    """The visitor for whom a copy is drawn."""

    reads_offline_copy = True

    def __init__(self, look: str) -> None:
        self.preferences: dict[str, Any] = {}
        # A look from before an upgrade may no longer be valid.
        with suppress(Refused):
            self.preferences = require_valid(PreferencesForm(QueryDict(look)))


class CopyMiddleware(MiddlewareMixin):
    """Draws a page as a copy if the service worker asks. Its header is the query of its address."""

    def process_request(self, request: HttpRequest) -> None:
        if COPY_HEADER in request.headers and request.method == "GET":
            request.user = CopyReader(request.headers[COPY_HEADER])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if COPY_HEADER in request.headers:
            add_never_cache_headers(response)  # A proxy must not hand it to other visitors.
        return response
