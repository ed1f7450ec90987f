from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.refusals import require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user, signed_in, user_or_new_guest, viewer_zone
from accounts.time_zones import end_of_day
from games.core.forms import requested_page
from games.records.circles import requested_circle
from games.records.review import find_game
from games.solo import actions, daily
from games.solo.daily_calendar import requested_month
from games.solo.daily_spread import spread_of
from games.solo.forms import AttemptForm, DayForm
from games.solo.queries import challenge_table, find_challenge, place_in_table

LEADERS_A_PAGE = 20
TRIES_A_PAGE = 25


@require_safe
@never_cache
def daily_page(request: HttpRequest) -> HttpResponse:
    asked = require_valid(AttemptForm(request.GET))
    today, user = daily.own_date(request), signed_in(request)
    day = asked["day"] or today
    if today < day <= today + timedelta(days=2):  # A link from someone further east.
        return redirect("daily")
    daily.require_playable_day(day, today)
    tries = list(daily.attempts(user, day)) if user else []
    finished = {attempt.game.slug: attempt for attempt in tries if attempt.game.ended_at}
    first = daily.solved_first(tries)
    shown = finished.get(asked["game"]) or first or next(reversed(finished.values()), None)
    circle = requested_circle(request)
    shown_ms = shown.game.duration_ms if shown and shown.game.is_completed else None
    context = {
        "day": day,
        "is_today": day == today,
        "midnight": end_of_day(today, viewer_zone(request)),
        "is_running": len(finished) < len(tries),
        "first": first,
        "streaks": daily.streaks_of(user) if user else daily.Streaks(today),
        "month": requested_month(request, user, today=today, around=day),
        "spread": spread_of(day, user, shown_ms),
        "circle": circle,
        "page": requested_page(request, daily.leaders(day, circle), LEADERS_A_PAGE),
    }
    if shown:
        why_unranked = daily.why_unranked(shown)
        context |= {
            "attempt": shown,
            "place": daily.place_of(shown, day),
            "why_unranked": why_unranked,
        }
        if shown.game.is_completed:
            context["share_text"] = daily.share_text(shown.result, why_unranked)
            context["share_path"] = daily.share_path(shown.game)
    return render(request, "solo/daily.html", context)


@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    if day := require_valid(DayForm(request.POST))["day"]:
        daily.require_playable_day(day, daily.own_date(request))  # Before making a guest.
    by = user_or_new_guest(request)
    return redirect(actions.play_daily(by=by, day=day, address=client_address(request)))


@require_safe
@never_cache
def challenge_page(request: HttpRequest, slug: str) -> HttpResponse:
    challenge, user = find_challenge(slug, signed_in(request)), signed_in(request)
    context: dict[str, object] = {
        "challenge": challenge,
        "challenger": challenge.result.user,
        "game": challenge.result.game,
        "mode": challenge.result.game.rules,
        "score": challenge.result.participant.solo_score,
        "page": requested_page(request, challenge_table(challenge), TRIES_A_PAGE),
    }
    if user:
        tries = user.participations.filter(game__challenge=challenge)
        context |= {
            "has_tried": challenge.first_tries.filter(user=user).exists(),
            "is_running": tries.filter(game__ended_at=None, has_left=False).exists(),
            "place": place_in_table(challenge, user=user),
        }
    return render(request, "solo/challenge.html", context)


@require_POST
def play_challenge(request: HttpRequest, slug: str) -> HttpResponse:
    challenge, by = find_challenge(slug, signed_in(request)), user_or_new_guest(request)
    address = client_address(request)
    return redirect(actions.take_up_challenge(by=by, challenge=challenge, address=address))


@require_POST
def make_challenge(request: HttpRequest, slug: str) -> HttpResponse:
    user = require_user(request)
    return redirect(actions.make_challenge(by=user, game=find_game(slug, user).game))


@require_POST
def try_deck(request: HttpRequest, slug: str) -> HttpResponse:
    game = find_game(slug, signed_in(request)).game
    by = user_or_new_guest(request)
    return redirect(actions.try_deck(by=by, game=game, address=client_address(request)))
