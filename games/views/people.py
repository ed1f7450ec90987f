from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.refusals import Refused
from accounts.sessions import require_user
from games import actions


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    """Answers the name dialog, which any page can open without being left."""
    typed = request.POST.get("name", "")
    user = require_user(request)
    try:
        actions.rename(by=user, name=typed)
    except Refused as refusal:
        context = {"refusal": refusal, "typed": typed}
        return render(request, "site/name_form.html", context, status=refusal.status)
    return render(request, "site/renamed.html", {"typed": user.username})
