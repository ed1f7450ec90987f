from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.refusals import require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from games.core.forms import SoloForm
from games.friends.recordings import actions


@require_POST
def play_while_waiting(request: HttpRequest) -> HttpResponse:
    by, mode = require_user(request), require_valid(SoloForm(request.POST))["mode"]
    room = actions.play_while_waiting(by=by, mode=mode, address=client_address(request))
    return HttpResponseClientRedirect(room.get_absolute_url())
