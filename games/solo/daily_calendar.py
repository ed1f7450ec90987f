"""A month of daily puzzles, with how someone did at each."""

import re
from calendar import MONDAY, SUNDAY, Calendar
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import pgettext_lazy

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.refusals import require_valid
from games.models import DailyMark
from games.solo.daily import DAY, first_playable_day
from games.solo.forms import MonthForm

# Where one of the site's languages is spoken, and calendars begin with Sunday.
SUNDAY_FIRST = re.compile(
    r"-(BZ|CA|CO|DO|GT|HK|HN|IN|JM|MO|MX|NI|PA|PE|PH|PR|PY|SG|SV|TW|US|VE|ZA)\b", re.IGNORECASE
)
# Django's own are too wide for a column in Chinese.
WEEKDAYS = (
    pgettext_lazy("a calendar’s column", "Mon"),
    pgettext_lazy("a calendar’s column", "Tue"),
    pgettext_lazy("a calendar’s column", "Wed"),
    pgettext_lazy("a calendar’s column", "Thu"),
    pgettext_lazy("a calendar’s column", "Fri"),
    pgettext_lazy("a calendar’s column", "Sat"),
    pgettext_lazy("a calendar’s column", "Sun"),
)


class Mark(NamedTuple):
    key: str
    label: StrOrPromise
    icon: str
    is_private: bool = False
    """Whether only the player sees it."""


SKIPPED = Mark("skipped", pgettext_lazy("a daily puzzle", "Skipped by travel"), "globe", True)
MARKS = {
    mark.key: mark
    for mark in (
        Mark(DailyMark.ON_THE_DAY, DailyMark.ON_THE_DAY.label, "tick"),
        Mark(DailyMark.LATER, DailyMark.LATER.label, "clock"),
        Mark(DailyMark.GIVEN_UP, DailyMark.GIVEN_UP.label, "cross", is_private=True),
        SKIPPED,
    )
}


class Square(NamedTuple):
    day: date
    mark: Mark | None
    is_playable: bool


@dataclass(frozen=True)
class Month:
    first: date
    today: date
    weekdays: list[tuple[StrOrPromise, date]]
    """Each column's heading, and a date that falls in it."""
    weeks: list[list[Square | None]]
    """None stands for a day of another month."""
    legend: list[Mark]
    before: date | None
    after: date | None
    """The first days of the months on either side, if they have puzzles."""


def requested_month(
    request: HttpRequest, player: User | None, *, today: date, around: date
) -> Month:
    """The one in the query string, or else the one around that date. `today` is the reader's."""
    earliest = first_playable_day(today)
    asked = require_valid(MonthForm(request.GET))["month"] or around
    first = min(max(asked, earliest), today).replace(day=1)
    weeks = Calendar(first_weekday(request)).monthdatescalendar(first.year, first.month)
    following = (first + 31 * DAY).replace(day=1)
    is_own = player is not None and player == request.user
    marks = _marks(player, first, following - DAY) if player else {}
    marks = {day: mark for day, mark in marks.items() if is_own or not mark.is_private}

    def square(day: date) -> Square | None:
        is_in_month = day.month == first.month
        return Square(day, marks.get(day), earliest <= day <= today) if is_in_month else None

    return Month(
        first,
        today,
        weekdays=[(WEEKDAYS[day.weekday()], day) for day in weeks[0]],
        weeks=[list(map(square, week)) for week in weeks],
        legend=[mark for mark in MARKS.values() if mark in marks.values()],
        before=(first - DAY).replace(day=1) if first > earliest else None,
        after=following if following <= today else None,
    )


def first_weekday(request: HttpRequest) -> int:
    """By the region that the reader's browser gives for the language of the page."""
    tags = (tag.strip() for tag in request.headers.get("Accept-Language", "").split(","))
    tag = next((tag for tag in tags if tag[:2].lower() == request.LANGUAGE_CODE[:2]), "")
    return SUNDAY if SUNDAY_FIRST.search(tag) else MONDAY


def _marks(player: User, first: date, last: date) -> dict[date, Mark]:
    skipped = player.skipped_days.filter(day__range=(first, last)).values_list("day", flat=True)
    results = player.daily_results.filter(day__range=(first, last)).values_list("day", "mark")
    return dict.fromkeys(skipped, SKIPPED) | {day: MARKS[mark] for day, mark in results}
