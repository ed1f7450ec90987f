"""The home page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.preferences import Preferences
from accounts.refusals import Refused, require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import signed_in, user_or_new_guest
from games.clubs.actions.members import find_invitation
from games.clubs.queries import invitations_to, own_clubs
from games.clubs.views.pupil_log_in import log_in_with_code
from games.core import forms
from games.core.actions.admission import find_room
from games.core.actions.seats import join_room
from games.core.queries.chat import ChatLine, recent_chat
from games.core.queries.lobby import own_rooms
from games.core.queries.sockets import Viewer
from games.core.rendering.chat import chat_context
from games.core.rendering.lobby import Lobby, render_lobbies
from games.core.words import colours_of
from games.engine import MODES, Mode
from games.engine.computers import LEVELS
from games.learn.tutorial import FIRST_TRY, exercise_context
from games.models import LeaderboardKind, Outcome, Period, Standing, Statistics, Tournament
from games.models.codes import (
    INVITE_CODE_LENGTH,
    PUPIL_CODE_LENGTH,
    SCAN_KEY_LENGTH,
    parse_room_code,
)
from games.records.queries import Leaderboard
from games.solo.daily import Streak, current_streak
from games.tournaments.queries import soonest_own, soonest_public

BEST_TIMES = 5

T = TypeVar("T")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home_page(request)


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    code = require_valid(forms.RoomCodeForm(request.POST))["code"]
    if len(parse_room_code(code)) == PUPIL_CODE_LENGTH:
        return log_in_with_code(request, code)
    if len(scan := parse_room_code(code).lower()) == SCAN_KEY_LENGTH and "#" in code:
        return redirect(reverse("pupil-log-in", fragment=scan))
    try:
        if len(parse_room_code(code)) == INVITE_CODE_LENGTH:
            club = find_invitation(code, address=client_address(request))
            return redirect(club.invite_path)
        room, seat = find_room(code, user=signed_in(request), address=client_address(request))
        if seat is None:
            join_room(code=room.code, by=user_or_new_guest(request))
    except Refused as refusal:
        return _home_page(request, refusal, code)
    return redirect(room)


def _home_page(
    request: HttpRequest, refusal: Refused | None = None, code: str = ""
) -> HttpResponse:
    user = signed_in(request)
    viewer, mode = Viewer.of(user), MODES[Preferences.of(user).mode]
    progress = progress_of(user, mode) if user else None
    context = {
        "mode": mode,
        "progress": progress,
        "levels": LEVELS,
        "refusal": refusal,
        "typed_code": code,
        "chosen_mode": require_valid(forms.ModeFilterForm(request.GET))["mode"].lower(),
        "own_rooms": own_rooms(user) if user else [],
        "teacher_invitations": invitations_to(user) if user and user.is_registered else [],
        "own_clubs": own_clubs(user) if user else [],
    }
    tournaments = soonest_own(user) if user else []
    if not (user and user.is_pupil):
        language = get_language() or settings.LANGUAGE_CODE
        public = _cached(f"home:public:{language}", lambda: public_parts(language))
        tournaments += [each for each in public.tournaments if each not in tournaments]
        context |= chat_context(viewer, public.chat) | {
            "listed_rooms": public.lobby.rooms,
            "headcount": public.lobby.headcount(viewer),
            "best_times": _cached(f"home:times:{mode.key}", lambda: best_times_today(mode)),
            "has_lobby_socket": settings.PUBLIC_ROOMS or settings.CHAT,
        }
    context["tournaments"] = tournaments
    if progress is None:
        context |= exercise_context(FIRST_TRY, colours_of(user))
    return render(
        request, "site/home/home.html", context, status=refusal.status if refusal else 200
    )


def _cached(key: str, read: Callable[[], T]) -> T:
    """Only for what is the same for every visitor."""
    return cast("T", cache.get_or_set(key, read, settings.HOME_CACHED_FOR.total_seconds()))


@dataclass(frozen=True)
class PublicParts:
    lobby: Lobby
    chat: tuple[ChatLine, ...]
    tournaments: list[Tournament]


def public_parts(language: str) -> PublicParts:
    lobby = render_lobbies([language])[language]
    return PublicParts(lobby, recent_chat(None), soonest_public())


@dataclass(frozen=True)
class Progress:
    streak: Streak
    statistics: Statistics | None


def progress_of(user: User, mode: Mode) -> Progress | None:
    """None for a newcomer, who hasn't played a game to its end."""
    if not user.participations.filter(game__outcome=Outcome.COMPLETED).exists():
        return None
    statistics = user.statistics.filter(mode=mode.key).select_related("best_game")
    return Progress(
        current_streak(user), statistics.only("user", "best_ms", "best_game__slug").first()
    )


def best_times_today(mode: Mode) -> list[Standing]:
    return list(Leaderboard(mode, LeaderboardKind.TIME, Period.DAY).lines()[:BEST_TIMES])
