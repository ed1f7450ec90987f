from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Colour
from accounts.preferences import Preferences
from games.engine.computers import LEVELS
from games.local.data import rules_data
from games.local.look import palettes_for


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": rules_data(),
        "colour_words": palettes_for(Preferences.of(request.user)),
        "levels": LEVELS,
        "seats": range(4),
        "hues": Colour.choices,
    }
    return render(request, "local/page.html", context)
