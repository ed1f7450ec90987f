from datetime import UTC, datetime, time, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import client_address
from accounts.links import site_url
from accounts.refusals import require_valid
from accounts.sessions import signed_in, user_or_new_guest
from games import actions
from games.forms.daily import AttemptForm, DayForm
from games.forms.records import PageForm
from games.models import Participant
from games.queries import daily
from games.queries.paging import page_of
from games.rendering.daily import share_path, share_text

PAGE_SIZE = 20


@require_safe
@never_cache
def daily_page(request: HttpRequest) -> HttpResponse:
    asked = require_valid(AttemptForm(request.GET))
    daily.require_playable_day(day := asked["day"])
    page_number = require_valid(PageForm(request.GET))["page"]
    today, user = timezone.localdate(), signed_in(request)
    tries = list(daily.attempts(user, day)) if user else []
    solved = daily.solved_days(user) if user else {}
    finished = {attempt.game.slug: attempt for attempt in tries if attempt.game.ended_at}
    first = daily.solved_first(tries)
    shown = finished.get(asked["game"]) or first or next(reversed(finished.values()), None)
    earlier = (day - timedelta(days=back) for back in range(1, 15))
    context = {
        "day": day,
        "is_today": day == today,
        "midnight": datetime.combine(today + timedelta(days=1), time(), UTC),
        "is_running": len(finished) < len(tries),
        "first": first,
        "streak": daily.streak(solved),
        "page": page_of(daily.leaders(day), page_number, PAGE_SIZE),
        "archive": [(d, d in solved) for d in earlier if (today - d).days <= daily.ARCHIVE_DAYS],
    }
    if shown:
        context |= {
            "attempt": shown,
            "place": daily.place_of(shown, day),
            "why_unranked": daily.why_unranked(shown),
            "share": _share(shown, site_url(request)) if shown.game.is_completed else "",
        }
    return render(request, "daily/daily.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    daily.require_playable_day(day := require_valid(DayForm(request.POST))["day"])
    by = user_or_new_guest(request)
    return redirect(actions.play_daily(by=by, day=day, address=client_address(request)))


def _share(attempt: Participant, site: str) -> str:
    text = share_text(attempt.result, daily.why_unranked(attempt))
    return f"{text}\n{site}{share_path(attempt.game)}"
