from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.preferences import PALETTES, THEMES, Preferences
from games.queries.lobby import announcement


def site_url(request: HttpRequest) -> str:
    """The address to give to other people."""
    try:
        return str(settings.SHARE_URL or request.build_absolute_uri("/").removesuffix("/"))
    except DisallowedHost:  # The page that says so is being drawn.
        return ""


def site(request: HttpRequest) -> dict[str, object]:
    """Error pages use this too, for requests that the middleware has not finished with."""
    return {
        "announcement": SimpleLazyObject(announcement),
        "preferences": SimpleLazyObject(lambda: Preferences.of(getattr(request, "user", None))),
        "themes": THEMES,
        "palettes": PALETTES,
        "site_url": SimpleLazyObject(lambda: site_url(request)),
        "site_has_chat": settings.CHAT,
        "site_has_public_rooms": settings.PUBLIC_ROOMS,
    }
