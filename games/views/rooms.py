from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import client_address
from accounts.links import site_url
from accounts.refusals import Refused, require_valid
from accounts.sessions import require_user, signed_in, user_or_new_guest
from games import actions
from games.forms.rooms import JoinForm
from games.models import Room, Seat
from games.queries.rooms import load_room
from games.queries.viewers import Viewer
from games.rendering.chat import chat_context
from games.rendering.rooms.html import room_context
from games.rendering.rooms.visibility import RoomViews


@require_safe
@never_cache
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    """The room for those who are in it, and an invitation for everyone else."""
    room, seat = _find(request, code)
    if code != room.code:
        return redirect(room)
    actions.visit(room, seat)
    if seat is None:
        return _invitation(request, room)
    link = site_url(request) + room.get_absolute_url()
    view = RoomViews(load_room(room.code)).of(seat.user_id)
    context = room_context(view) | chat_context(Viewer.of(signed_in(request)), view.chat)
    return render(request, "rooms/room.html", context | {"room": room, "seat": seat, "link": link})


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    room, _ = _find(request, code)
    data = require_valid(JoinForm(request.POST))
    try:
        user = user_or_new_guest(request, name=data["name"])
        actions.join_room(code=room.code, by=user, watch=data["watch"])
    except Refused as refusal:
        return _invitation(request, room, refusal, data["name"])
    return redirect(room)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = _find(request, code)
    if seat:
        actions.leave_room(code=room.code, by=require_user(request))
    return redirect("home")


@require_POST
def close(request: HttpRequest, code: str) -> HttpResponse:
    room, _ = _find(request, code)
    actions.close_room(code=room.code, by=require_user(request))
    return redirect("home")


def _find(request: HttpRequest, typed: str) -> tuple[Room, Seat | None]:
    return actions.find_room(typed, user=signed_in(request), address=client_address(request))


def _invitation(
    request: HttpRequest, room: Room, refusal: Refused | None = None, name: str = ""
) -> HttpResponse:
    context = {"room": room, "refusal": refusal, "typed_name": name}
    context |= room_context(RoomViews(load_room(room.code, with_history=False)).public)
    status = refusal.status if refusal else 200
    return render(request, "rooms/invitation.html", context, status=status)
