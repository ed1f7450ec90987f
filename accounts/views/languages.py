from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.views import View

from accounts import actions
from accounts.forms import LanguageForm
from accounts.languages import require_known_language
from accounts.refusals import require_valid
from accounts.sessions import user_or_new_guest


class ChooseLanguage(RedirectURLMixin, View):
    """Django's own view keeps the choice in a cookie, which wouldn't follow an account."""

    next_page = "home"

    def post(self, request: HttpRequest) -> HttpResponse:
        language = require_valid(LanguageForm(request.POST))["language"]
        require_known_language(language)  # Before a visitor becomes a guest for it.
        if language:
            translation.activate(language)  # For a new guest's name.
        actions.set_language(by=user_or_new_guest(request), language=language)
        return HttpResponseRedirect(self.get_success_url())
