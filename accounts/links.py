from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def site_url(request: HttpRequest) -> str:
    """The address to give to other people."""
    try:
        return str(settings.SHARE_URL or request.build_absolute_uri("/").removesuffix("/"))
    except DisallowedHost:  # The page that says so is being drawn.
        return ""
