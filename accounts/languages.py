"""Each person's language: the one that they chose, or else their browser's."""

from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.request import Request

from accounts.preferences import Preferences
from accounts.refusals import invalid


def chosen_language(user: object) -> str:
    """Empty if they haven't chosen, or if the site no longer has it."""
    language = Preferences.of(user).language
    return language if language in dict(settings.LANGUAGES) else ""


def activate_choice(user: object) -> None:
    """LocaleMiddleware has activated the browser's language, which a choice replaces."""
    if language := chosen_language(user):
        translation.activate(language)


def require_known_language(language: str) -> None:
    """Empty stands for the browser's."""
    if language and language not in dict(settings.LANGUAGES):
        raise invalid("bad_language", _("The site isn’t available in that language."))


class SessionAuthentication(authentication.SessionAuthentication):
    """The API finds its caller later than the middleware runs."""

    def authenticate(self, request: Request) -> Any:
        if found := super().authenticate(request):
            activate_choice(found[0])
        return found
