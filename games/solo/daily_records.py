"""Works out each person's result at a daily puzzle, and their streaks, from their stored games.

A game's end and a rebuild both go through `record_days`, which is why they give the same figures.
Whoever calls these functions has locked the user.
"""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import F

from accounts.models import User
from games.models import (
    DailyMark,
    DailyResult,
    DailyStreak,
    Outcome,
    Participant,
    Result,
    SkippedDay,
    Verdict,
)

OF_THE_GAME = (
    *("puzzle_day", "puzzle_deadline", "unranked_reason", "is_in_class"),
    *("outcome", "started_at", "ended_at"),
)


class Entry(NamedTuple):
    """The fields of a `DailyResult`."""

    day: date
    attempt_id: int
    mark: str
    ms: int | None = None
    is_public: bool = False
    is_ranked: bool = False


class DailyRecords:
    """The daily puzzle's part in a rebuild."""

    def add(self, result: Result, user: User, *, is_counted: bool) -> None:
        """`replace` reads the few columns that it needs by itself."""

    def replace(self, user_ids: Collection[int]) -> None:
        for user_id in user_ids:
            record_days(user_id)


def record_days(user_id: int, only: date | None = None) -> None:
    """It writes just the rows that differ, so rebuilding years of them holds the lock briefly."""
    tries = Participant.objects.filter(user=user_id, user__is_active=True)
    stored = DailyResult.objects.filter(user=user_id)
    if only:
        tries, stored = tries.filter(game__puzzle_day=only), stored.filter(day=only)
    rows = (
        tries.filter(game__puzzle_day__isnull=False, game__ended_at__isnull=False)
        .annotate(verdict=F("result__verdict"), **{key: F(f"game__{key}") for key in OF_THE_GAME})
        .order_by("game__puzzle_day", "game")
        .values_list("id", "is_entrant", "verdict", *OF_THE_GAME, named=True)
    )
    days = groupby(rows, attrgetter("puzzle_day"))
    right = {entry for _, at_one in days if (entry := _best_entry(at_one))}
    old = {Entry(*row) for row in stored.values_list(*Entry._fields)}
    if right != old:
        stored.filter(day__in=[entry.day for entry in old - right]).delete()
        DailyResult.objects.bulk_create(
            DailyResult(user_id=user_id, **entry._asdict()) for entry in right - old
        )
    count_streaks(user_id)


def _best_entry(tries: Iterable[Any]) -> Entry | None:
    """Of one date's tries, oldest first. A voided one uses up the first try, and earns nothing."""
    entries = [
        _entry(each, is_oldest=number == 0)
        for number, each in enumerate(tries)
        if each.verdict != Verdict.VOID
    ]
    marks = DailyMark.values
    return min(entries, key=lambda each: (marks.index(each.mark), not each.is_ranked), default=None)


def _entry(attempt: Any, *, is_oldest: bool) -> Entry:
    day = attempt.puzzle_day
    if attempt.outcome != Outcome.COMPLETED:
        return Entry(day, attempt.id, DailyMark.GIVEN_UP)
    # What was a guest's first try may come after the account's, once they have logged in.
    if attempt.unranked_reason or not (is_oldest or attempt.is_entrant):
        return Entry(day, attempt.id, DailyMark.LATER)
    is_in_time = attempt.puzzle_deadline and attempt.ended_at < attempt.puzzle_deadline
    if not is_in_time or attempt.verdict != Verdict.FAIR:
        return Entry(day, attempt.id, DailyMark.ON_THE_DAY)
    ms = max((attempt.ended_at - attempt.started_at) // timedelta(milliseconds=1), 0)
    return Entry(
        day,
        attempt.id,
        DailyMark.ON_THE_DAY,
        ms,
        is_public=not attempt.is_in_class,
        is_ranked=attempt.is_entrant,
    )


def count_streaks(user_id: int) -> None:
    """A date that was skipped by travel neither breaks a streak nor adds to it."""
    marks = dict(DailyResult.objects.filter(user=user_id).values_list("day", "mark"))
    if not marks:
        DailyStreak.objects.filter(user=user_id).delete()
        return
    counted = {day for day, mark in marks.items() if mark == DailyMark.ON_THE_DAY}
    skipped = SkippedDay.objects.filter(user=user_id).values_list("day", flat=True)
    solved = sum(mark != DailyMark.GIVEN_UP for mark in marks.values())
    streak = DailyStreak(user_id=user_id, solved=solved)
    for day in sorted(counted.union(skipped)):
        streak.days, streak.last_day = streak.days_on(day) + (day in counted), day
        streak.longest = max(streak.longest, streak.days)
    streak.save()


def delete_daily_records(user: User) -> None:
    user.daily_results.all().delete()
    DailyStreak.objects.filter(user=user).delete()


def personal_data(user: User) -> dict[str, Any]:
    return {
        "daily_puzzles": list(user.daily_results.order_by("day").values("day", "mark", "ms")),
        "daily_streak": DailyStreak.objects.filter(user=user)
        .values("days", "last_day", "longest", "solved")
        .first(),
    }
