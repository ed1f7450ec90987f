"""Gives each player their whole run of solo times, its best averages and their leaderboard lines.

Its rules are a copy, since a migration must do the same for good. While it has each player's
figures in hand, it also drops their slowest boards, which training has replaced.
"""

import logging
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from django.db import migrations
from django.db.models import F, Q

logger = logging.getLogger("games.migrations")

PLAYERS_A_BATCH = 250
REPORT_EVERY = 20 * PLAYERS_A_BATCH
PAGE_SIZE = 100
# For each size of average, how many times it leaves out at each end.
DROPPED = {5: 1, 12: 1, 50: 3, 100: 5}
GAME_FIELDS = ("id", "slug", "mode", "outcome", "started_at", "ended_at")


class Attempt(NamedTuple):
    when: datetime
    tie_break: tuple[int, int]
    ms: int | None
    slug: str


def read_attempts(apps: Any, user_ids: list[int]) -> dict[tuple[int, str], list[Attempt]]:
    is_completed = Q(participant__game__outcome="completed")
    results = (
        apps.get_model("games", "Result")
        .objects.filter(
            (is_completed & Q(verdict="fair")) | (~is_completed & Q(participant__points__gt=0)),
            participant__user__in=user_ids,
            participant__is_program=False,
            participant__game__ended_at__isnull=False,
            participant__game__player_count=1,
            participant__game__unranked_reason="",
        )
        .exclude(verdict="void")
        .exclude(participant__game__format="race")
        .exclude(participant__game__origin__in=["daily", "recording"])
        .exclude(participant__game__is_in_class=True, participant__user__is_pupil=False)
        .annotate(**{name: F(f"participant__game__{name}") for name in GAME_FIELDS})
        .values_list("participant__user", *GAME_FIELDS)
    )
    attempts: dict[tuple[int, str], list[Attempt]] = defaultdict(list)
    for user_id, game_id, slug, mode, outcome, started_at, ended_at in results.iterator():
        took = max((ended_at - started_at) // timedelta(milliseconds=1), 0)
        ms = took if outcome == "completed" else None
        attempts[user_id, mode].append(Attempt(ended_at, (0, game_id), ms, slug))
    restarts = apps.get_model("games", "Restart").objects
    for each in restarts.filter(user__in=user_ids, is_worst_time=True).iterator():
        attempts[each.user_id, each.mode].append(Attempt(each.created_at, (1, each.pk), None, ""))
    return attempts


def averages_of(size: int, attempts: list[Attempt]) -> list[int | None]:
    """As it stood after each attempt."""
    times, dropped = [attempt.ms for attempt in attempts], DROPPED[size]
    averages: list[int | None] = [None] * len(times)
    for end in range(size, len(times) + 1):
        finished = sorted(ms for ms in times[end - size : end] if ms is not None)
        if len(finished) >= size - dropped:
            kept = finished[dropped : size - dropped]
            averages[end - 1] = round(sum(kept) / len(kept))
    return averages


def solo_times(attempts: list[Attempt], averages_of_12: list[int | None]) -> list[list[Any]]:
    times, best = [], None
    for place, (when, _, ms, slug) in enumerate(attempts):
        if ms is not None and (best is None or ms < best):
            best = ms
        times.append([place + 1, ms, slug, int(when.timestamp()), averages_of_12[place], best])
    return times


def leaderboard_lines(
    attempts: list[Attempt], averages_of_5: list[int | None]
) -> list[dict[str, Any]]:
    """For each kind of period, the best average in the latest one that has any."""
    lines: dict[str, dict[str, Any]] = {}
    for attempt, ms in zip(attempts, averages_of_5, strict=True):
        if ms is None:
            continue
        day = attempt.when.astimezone(UTC).date()
        monday = day - timedelta(days=day.weekday())
        starts = {"day": day, "week": monday, "month": day.replace(day=1), "all": date.min}
        for period, since in starts.items():
            line = lines.get(period)
            if line is None or line["since"] < since or ms < line["value"]:
                figures = {"value": ms, "order": ms, "reached_at": attempt.when}
                lines[period] = {"period": period, "since": since, **figures}
    return list(lines.values())


def fill_players(apps: Any, user_ids: list[int]) -> None:
    Statistics, Standing, TimePage = (
        apps.get_model("games", name) for name in ("Statistics", "Standing", "TimePage")
    )
    attempts = read_attempts(apps, user_ids)
    rows = list(Statistics.objects.filter(user__in=user_ids).select_related("user"))
    pages, lines = [], []
    for row in rows:
        own = sorted(attempts[row.user_id, row.mode])
        averages = {size: averages_of(size, own) for size in DROPPED}
        for size, each in averages.items():
            best = min((ms for ms in each if ms is not None), default=None)
            setattr(row, f"best_average_of_{size}_ms", best)
        times = solo_times(own, averages[12])
        row.times = times[-PAGE_SIZE:]
        row.insight.pop("slow", None)
        for end in range(PAGE_SIZE, len(times) + 1, PAGE_SIZE):
            page, when = times[end - PAGE_SIZE : end], own[end - 1].when
            pages.append(TimePage(statistics=row, number=end, ended_at=when, times=page))
        if row.user.is_active and not (row.user.is_guest or row.user.is_pupil):
            for line in leaderboard_lines(own, averages[5]):
                lines.append(Standing(user_id=row.user_id, mode=row.mode, kind="average", **line))
    fields = ["times", "insight", *(f"best_average_of_{size}_ms" for size in DROPPED)]
    # This is many times as quick as bulk_update.
    Statistics.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
    TimePage.objects.bulk_create(pages)
    Standing.objects.bulk_create(lines)


def fill_solo_times(apps: Any, schema_editor: object) -> None:
    players = apps.get_model("games", "Statistics").objects.values_list("user", flat=True)
    user_ids = sorted(set(players))
    for start in range(0, len(user_ids), PLAYERS_A_BATCH):
        if start % REPORT_EVERY == 0:
            logger.info("Gathering solo times: %d of %d players", start, len(user_ids))
        fill_players(apps, user_ids[start : start + PLAYERS_A_BATCH])


class Migration(migrations.Migration):
    dependencies = [("games", "0026_solo_time_pages")]

    operations = [migrations.RunPython(fill_solo_times)]
