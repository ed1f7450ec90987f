from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.preferences import PALETTES, THEMES, Preferences
from games.queries.lobby import announcement


def site_url(request: HttpRequest) -> str:
    """The address to give to other people."""
    return str(settings.SHARE_URL or request.build_absolute_uri("/").removesuffix("/"))


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "announcement": SimpleLazyObject(announcement),
        "preferences": SimpleLazyObject(lambda: Preferences.of(request.user)),
        "themes": THEMES,
        "palettes": PALETTES,
        "site_url": SimpleLazyObject(lambda: site_url(request)),
        "site_has_chat": settings.CHAT,
        "site_has_public_rooms": settings.PUBLIC_ROOMS,
    }
