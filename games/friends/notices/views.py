from collections.abc import Callable
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.refusals import Refused
from accounts.requests.addresses import client_address
from accounts.requests.sessions import HtmxRequest, require_user
from games.core.actions.admission import find_room
from games.core.actions.seats import leave_room
from games.core.queries.costs import costs_of_leaving, costs_of_watching
from games.core.views import ask_first
from games.friends.notices import news
from games.models import Room


def go_to_room(
    request: HtmxRequest, room: Room, enter: Callable[[], object] = lambda: None
) -> HttpResponse:
    """For a notice's button. Pressed in the middle of a game, it asks first, as leaving does."""
    user, playing = require_user(request), _room_of_page(request)
    if playing and playing != room and costs_of_watching(playing, user):
        if question := ask_first(request, "leave", costs_of_leaving(playing, user), room=playing):
            return question
        enter()  # First, so that a refusal costs them nothing.
        with suppress(Refused):  # Another tab may have left already.
            leave_room(code=playing.code, by=user)
    else:
        enter()
    path = room.get_absolute_url()
    return HttpResponseClientRedirect(path) if request.htmx else redirect(path)


def _room_of_page(request: HtmxRequest) -> Room | None:
    """A game in another tab can go on, so only the page that is about to be left matters."""
    try:
        page = resolve((request.htmx.current_url_abs_path or "").partition("?")[0])
    except Resolver404:
        return None
    seats = require_user(request).seats.present().select_related("room")
    seat = (
        seats.filter(room__code=page.kwargs["code"]).first() if page.view_name == "room" else None
    )
    return seat.room if seat else None


@require_POST
def follow_reminder(request: HtmxRequest, code: str) -> HttpResponse:
    room, _seat = find_room(code, user=require_user(request), address=client_address(request))
    return go_to_room(request, room)


@require_POST
def dismiss_reminder(request: HtmxRequest, pk: int) -> HttpResponse:
    news.dismiss_reminder(pk=pk, by=require_user(request))
    return HttpResponse(status=204)


@require_POST
def dismiss_beaten_challenge(request: HtmxRequest, pk: int) -> HttpResponse:
    """With `look`, it goes on to the challenge's table."""
    challenge = news.dismiss_beaten_challenge(pk=pk, by=require_user(request))
    if challenge and "look" in request.POST:
        return HttpResponseClientRedirect(challenge.get_absolute_url())
    return HttpResponse(status=204)
