from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.refusals import require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import HtmxRequest, require_user, user_or_new_guest
from games.core.actions.admission import find_room
from games.core.actions.presence import visit
from games.core.actions.refusals import not_in_room
from games.friends.invitations import actions
from games.friends.invitations.forms import InvitationForm
from games.friends.invitations.queries import suggestions
from games.friends.notices.views import go_to_room
from games.models import Room


@require_POST
def invite(request: HtmxRequest) -> HttpResponse:
    """A room's own panel gets its list back. Any other page goes to the room."""
    data = require_valid(InvitationForm(request.POST))
    if data["room"]:
        room = _own_room(request, data["room"])
        person = actions.invite(
            code=room.code, by=require_user(request), name=data["name"]
        ).recipient
        if request.htmx:
            return _suggestions(request, room)
    else:
        by, address = user_or_new_guest(request), client_address(request)
        room, person = actions.open_room_for(by=by, name=data["name"], address=address)
    if room.invitations.filter(recipient=person).exists():
        messages.success(request, _("You have invited %(name)s.") % {"name": person})
    else:
        messages.info(request, _("Send this room’s link to %(name)s.") % {"name": person})
    return HttpResponseClientRedirect(room.get_absolute_url()) if request.htmx else redirect(room)


@require_safe
@never_cache
def people_to_invite(request: HtmxRequest, code: str) -> HttpResponse:
    """Each person's list is their own, so it is fetched and not pushed."""
    return _suggestions(request, _own_room(request, code))


@require_POST
def accept(request: HtmxRequest, pk: int) -> HttpResponse:
    user = require_user(request)
    room = actions.find_invitation(pk, user).room
    return go_to_room(request, room, enter=lambda: actions.accept(pk=pk, by=user))


@require_POST
def decline(request: HtmxRequest, pk: int) -> HttpResponse:
    actions.decline(pk=pk, by=require_user(request))
    return HttpResponse(status=204)


@require_POST
def dismiss_answer(request: HtmxRequest, pk: int) -> HttpResponse:
    actions.dismiss_answer(pk=pk, by=require_user(request))
    return HttpResponse(status=204)


def _own_room(request: HtmxRequest, typed: str) -> Room:
    room, seat = find_room(typed, user=require_user(request), address=client_address(request))
    if seat is None:
        raise not_in_room()
    visit(room, seat)
    return room


def _suggestions(request: HtmxRequest, room: Room) -> HttpResponse:
    user = require_user(request)
    people = [] if room.is_locked or user.is_pupil else suggestions(user, room)
    return render(request, "friends/invitations.html#people", {"room": room, "people": people})
