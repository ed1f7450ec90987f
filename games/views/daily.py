from datetime import UTC, date, datetime, time, timedelta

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
from games.forms.daily import DayForm
from games.forms.records import PageForm
from games.models import Participant
from games.queries import daily
from games.queries.paging import page_of
from games.rendering.clock import clock

PAGE_SIZE = 20
SQUARES = ((10_000, "🟩"), (30_000, "🟨"), (60_000, "🟧"))


@require_safe
@never_cache
def daily_page(request: HttpRequest) -> HttpResponse:
    day = _playable_day(DayForm(request.GET))
    page_number = require_valid(PageForm(request.GET))["page"]
    today, user = timezone.localdate(), signed_in(request)
    tries = list(daily.attempts(user, day)) if user else []
    solved = daily.solved_days(user) if user else {}
    first = tries[0] if tries and tries[0].game.ended_at else None
    earlier = (day - timedelta(days=back) for back in range(1, 15))
    context = {
        "day": day,
        "is_today": day == today,
        "midnight": datetime.combine(today + timedelta(days=1), time(), UTC),
        "is_running": any(attempt.game.ended_at is None for attempt in tries),
        "first": first,
        "place": daily.place_of(first) if first else None,
        "share": _share(first, site_url(request)) if first and first.game.is_completed else "",
        "streak": daily.streak(solved),
        "page": page_of(daily.leaders(day), page_number, PAGE_SIZE),
        "archive": [(d, d in solved) for d in earlier if (today - d).days <= daily.ARCHIVE_DAYS],
    }
    return render(request, "daily/daily.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    day = _playable_day(DayForm(request.POST))
    by = user_or_new_guest(request)
    return redirect(actions.play_daily(by=by, day=day, address=client_address(request)))


def _playable_day(form: DayForm) -> date:
    day: date = require_valid(form)["day"]
    daily.require_playable_day(day)
    return day


def _share(attempt: Participant, site: str) -> str:
    """Times alone, so that it spoils nothing."""
    squares = "".join(
        next((s for most, s in SQUARES if ms < most), "🟥") for ms in attempt.result.find_ms
    )
    game = attempt.game
    return (
        f"Set with Friends, {game.puzzle_day}\n{squares} {clock(game.duration_ms)}\n{site}/daily/"
    )
