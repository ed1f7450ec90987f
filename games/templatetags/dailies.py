"""Lets the profile show someone's daily puzzles, without importing solo play."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.models import User
from games.solo.daily import has_solved_any, own_date, streaks_of
from games.solo.daily_calendar import requested_month
from games.solo.daily_spread import spread_of

register = template.Library()


@register.simple_tag
def daily_habit(request: HttpRequest, player: User) -> dict[str, Any] | None:
    """The profile has already decided that the reader may see this player."""
    is_own = player == request.user
    if not (is_own or has_solved_any(player)):
        return None
    streaks = streaks_of(player)
    today = streaks.today if is_own else own_date(request)
    return {
        "streaks": streaks,
        "month": requested_month(request, player, today=today, around=today),
        "spread": spread_of(today, player) if is_own else None,
    }
