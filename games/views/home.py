from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import client_address
from accounts.refusals import Refused
from accounts.sessions import signed_in, user_or_new_guest
from games import actions
from games.engine import MODES
from games.engine.computers import LEVELS
from games.push.lobby import lobby_context
from games.queries.choices import find_choice
from games.queries.lobby import own_rooms
from games.queries.rooms import find_room
from games.views.chat import chat_context


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home_page(request)


@require_POST
def play_solo(request: HttpRequest) -> HttpResponse:
    room = actions.play_solo(
        by=user_or_new_guest(request),
        mode=request.POST.get("mode", "normal"),
        address=client_address(request),
        is_practice="practice" in request.POST,
    )
    return redirect(room)


@require_POST
def create_room(request: HttpRequest) -> HttpResponse:
    room = actions.create_room(
        by=user_or_new_guest(request),
        mode=request.POST.get("mode", "normal"),
        visibility=request.POST.get("visibility", "private"),
        address=client_address(request),
    )
    return redirect(room)


@require_POST
def play_the_computer(request: HttpRequest) -> HttpResponse:
    level = find_choice("level", request.POST.get("level", "2"), list(map(str, LEVELS)))
    room = actions.play_the_computer(
        by=user_or_new_guest(request),
        mode=request.POST.get("mode", "normal"),
        level=int(level),
        address=client_address(request),
    )
    return redirect(room)


@require_POST
def quick_play(request: HttpRequest) -> HttpResponse:
    user, mode = user_or_new_guest(request), request.POST.get("mode", "")
    return redirect(actions.quick_play(by=user, mode=mode, address=client_address(request)))


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        room, seat = find_room(typed, user=signed_in(request), address=client_address(request))
        if seat is None:
            actions.join_room(code=room.code, by=user_or_new_guest(request))
    except Refused as refusal:
        return _home_page(request, refusal)
    return redirect(room)


def _home_page(request: HttpRequest, refusal: Refused | None = None) -> HttpResponse:
    user = signed_in(request)
    context = {
        "modes": MODES.values(),
        "levels": LEVELS,
        "refusal": refusal,
        "own_rooms": own_rooms(user) if user else [],
        **lobby_context(),
        **chat_context(request, None),
    }
    return render(request, "lobby/home.html", context, status=refusal.status if refusal else 200)
