"""A room's pages: the ways into one, the room itself, and its big screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.forms import TypedNameForm
from accounts.names.alphabet import alphabetical
from accounts.refusals import Refused, require_valid
from accounts.requests.addresses import client_address
from accounts.requests.links import site_url
from accounts.requests.sessions import HtmxRequest, require_user, signed_in, user_or_new_guest
from games.core import forms
from games.core.actions import computers, rooms
from games.core.actions.admission import find_room
from games.core.actions.computers import play_computer_meanwhile
from games.core.actions.games import end_game, restart_game
from games.core.actions.presence import visit
from games.core.actions.rooms import close_room, configure_room
from games.core.actions.seats import join_room, leave_room
from games.core.consumers.rooms import current_views
from games.core.forms import AgreementForm, JoinForm
from games.core.policies import policy_of
from games.core.queries.admission import is_kept_out, was_removed
from games.core.queries.costs import (
    Cost,
    costs_of_closing,
    costs_of_ending,
    costs_of_leaving,
    costs_of_restarting,
    costs_of_watching,
)
from games.core.queries.privacy import memberships_of
from games.core.queries.rooms import present_seats
from games.core.queries.sockets import Viewer
from games.core.rendering.chat import chat_context
from games.core.rendering.html import room_context, screen_context
from games.engine.handicaps import HANDICAPS
from games.engine.teams import TEAMS
from games.models import Role, Room, Seat
from games.models.codes import parse_room_code


@require_POST
def play_solo(request: HttpRequest) -> HttpResponse:
    data = require_valid(forms.SoloForm(request.POST))
    room = rooms.play_solo(
        by=user_or_new_guest(request),
        mode=data["mode"],
        address=client_address(request),
        is_practice=data["practice"],
        is_sprint=data["sprint"],
    )
    return redirect(room)


@require_POST
def create_room(request: HttpRequest) -> HttpResponse:
    data = require_valid(forms.NewRoomForm(request.POST))
    by = user_or_new_guest(request)
    return redirect(rooms.create_room(by=by, address=client_address(request), **data))


@require_POST
def play_the_computer(request: HttpRequest) -> HttpResponse:
    data = require_valid(forms.ComputerForm(request.POST))
    by = user_or_new_guest(request)
    return redirect(computers.play_the_computer(by=by, address=client_address(request), **data))


@require_safe
@never_cache
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    """The room for those who are in it, and an invitation for everyone else."""
    try:
        room, seat = _find(request, code)
    except Refused as refusal:
        if refusal.code == "room_closed":
            closed = Room.objects.filter(code=parse_room_code(code)).first()
            if closed and (entrance := policy_of(closed).entrance()):
                return redirect(entrance)
        raise
    if code != room.code:
        return redirect(room)
    if room.is_sealed and room.game_id is None:  # It was left before it began.
        return redirect("daily")
    visit(room, seat, is_page_load=True)
    policy = policy_of(room)
    entrance = policy.entrance()
    if seat is None:
        return redirect(entrance) if entrance else _invitation(request, room)
    link = site_url(request) + (entrance or room.get_absolute_url())
    view = current_views(room).of(seat.user_id)
    context = room_context(view) | chat_context(Viewer.of(signed_in(request)), view.chat)
    context |= {"room": room, "room_policy": policy, "seat": seat, "link": link}
    return render(request, "core/room/room.html", context)


@require_POST
def join(request: HtmxRequest, code: str) -> HttpResponse:
    room, seat = _find(request, code)
    data = require_valid(JoinForm(request.POST))
    costs = costs_of_watching(room, seat.user) if seat and data["watch"] else []
    if question := ask_first(request, "watch", costs, room=room):
        return question
    try:
        user = user_or_new_guest(request, name=data["name"])
        join_room(code=room.code, by=user, watch=data["watch"])
    except Refused as refusal:
        return _invitation(request, room, refusal, data["name"])
    return redirect(room)


@require_POST
def leave(request: HtmxRequest, code: str) -> HttpResponse:
    room, seat = _find(request, code)
    if seat:
        if question := ask_first(request, "leave", costs_of_leaving(room, seat.user), room=room):
            return question
        leave_room(code=room.code, by=seat.user)
    return _go_back(request, room)


@require_POST
def end(request: HtmxRequest, code: str) -> HttpResponse:
    (room, _), user = _find(request, code), require_user(request)
    if question := ask_first(request, "end", costs_of_ending(room, user), room=room):
        return question
    end_game(code=room.code, by=user)
    return HttpResponse() if request.htmx else redirect(room)


@require_POST
def restart(request: HtmxRequest, code: str) -> HttpResponse:
    (room, _), user = _find(request, code), require_user(request)
    if question := ask_first(request, "restart", costs_of_restarting(room, user), room=room):
        return question
    restart_game(code=room.code, by=user)
    return HttpResponse() if request.htmx else redirect(room)


@require_POST
def close(request: HtmxRequest, code: str) -> HttpResponse:
    (room, _), user = _find(request, code), require_user(request)
    if question := ask_first(request, "close", costs_of_closing(room, user), room=room):
        return question
    close_room(code=room.code, by=user)
    return _go_back(request, room)


@require_POST
def rename(request: HtmxRequest, code: str) -> HttpResponse:
    room, _ = _find(request, code)
    name = require_valid(TypedNameForm(request.POST))["name"]
    configure_room(code=room.code, by=require_user(request), name=name)
    return HttpResponse() if request.htmx else redirect(room)


@require_POST
def computer_meanwhile(request: HtmxRequest, code: str) -> HttpResponse:
    room, _ = _find(request, code)
    play_computer_meanwhile(code=room.code, by=require_user(request))
    return HttpResponse() if request.htmx else redirect(room)


@require_safe
@never_cache
def hands(request: HttpRequest, code: str) -> HttpResponse:
    """Only the host needs this list, so it is fetched and not pushed."""
    room, _ = _find(request, code)
    policy_of(room).require_host(require_user(request))
    seats = [seat for seat in present_seats(room) if seat.is_person and seat.role != Role.SPECTATOR]
    return render(request, "core/room/hands.html", {"seats": seats, "hands": HANDICAPS.values()})


@require_safe
@never_cache
def seats(request: HttpRequest, code: str) -> HttpResponse:
    """The host's list of who plays and who watches."""
    room, _ = _find(request, code)
    policy_of(room).require_host(require_user(request))
    people = [seat for seat in present_seats(room) if seat.is_person and not seat.is_silenced]
    return render(request, "core/room/seats.html", {"seats": people})


@require_safe
@never_cache
def teams(request: HttpRequest, code: str) -> HttpResponse:
    """The host's list of who is in which team."""
    room, _ = _find(request, code)
    policy_of(room).require_host(require_user(request))
    players = [seat for seat in present_seats(room) if seat.role == Role.PLAYER]
    players.sort(key=lambda seat: alphabetical(str(seat.user)))
    context = {"seats": players, "teams": list(TEAMS.values())[: room.teams]}
    return render(request, "core/teams/moving.html", context)


def _go_back(request: HtmxRequest, room: Room) -> HttpResponse:
    path = policy_of(room).entrance()
    if not path:
        member = memberships_of(signed_in(request)).filter(club=room.club_id).first()
        path = member.club.get_absolute_url() if member else reverse("home")
    return HttpResponseClientRedirect(path) if request.htmx else redirect(path)


def _find(request: HttpRequest, typed: str) -> tuple[Room, Seat | None]:
    return find_room(typed, user=signed_in(request), address=client_address(request))


def _invitation(
    request: HttpRequest, room: Room, refusal: Refused | None = None, name: str = ""
) -> HttpResponse:
    status = refusal.status if refusal else 200
    if (user := signed_in(request)) and was_removed(room, user):
        removal = {"room": room, "may_watch": not is_kept_out(room, user)}
        return render(request, "core/room/removed.html", removal, status=status)
    context = {
        "room": room,
        "refusal": refusal,
        "typed_name": name,
        "player_count": room.seats.players().people().online().count(),
    }
    return render(request, "core/room/invitation.html", context, status=status)


def ask_first(
    request: HtmxRequest, step: str, costs: list[Cost], **context: object
) -> HttpResponse | None:
    """The question, unless the request agrees to just these costs.

    So someone is asked again if the game moves on while they read.
    """
    agreed = require_valid(AgreementForm(request.POST))["agreed"]
    if agreed is None or not costs or agreed == costs:
        return None
    template = "core/room/question.html#dialog" if request.htmx else "core/room/question.html"
    return render(request, template, context | {"step": step, "costs": costs})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """A club's needs a seat, which a post takes."""
    user = signed_in(request)
    room, seat = find_room(code, user=user, address=client_address(request))
    if request.method == "POST":
        if seat is None:
            join_room(code=room.code, by=require_user(request), watch=True)
        return redirect("screen", room.code)
    if seat is None and room.club_id:
        return render(request, "core/screen/open.html", {"room": room})
    visit(room, seat, is_page_load=True)
    site = site_url(request)
    # Each pupil has a code of their own.
    path, typed = (
        (reverse("pupil-log-in"), "") if room.is_in_class else policy_of(room).way_in(user)
    )
    context = {
        "room": room,
        "link": site + path,
        "address": site + ("" if typed else path.removesuffix("/")),
        "typed_code": typed,
    }
    view = current_views(room).public
    return render(request, "core/screen/screen.html", context | screen_context(view))
