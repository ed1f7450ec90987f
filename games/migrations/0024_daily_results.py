"""Stores each person's result at each daily puzzle, and their streaks.

The rules are a copy of those in games/solo/daily_records.py, since a migration must do the same for
good.
"""

from collections import defaultdict
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

from games.migrations._steps import finish_in_this_transaction, report

PLAYERS_A_BATCH = 250
MARKS = ("on_the_day", "later", "given_up")
OF_THE_GAME = (
    *("puzzle_day", "puzzle_deadline", "unranked_reason", "is_in_class"),
    *("outcome", "started_at", "ended_at"),
)


def result_fields(attempt: Any, is_oldest: bool) -> dict[str, Any]:
    fields = {"attempt_id": attempt.id, "is_public": False, "is_ranked": False}
    if attempt.outcome != "completed":
        return fields | {"mark": "given_up"}
    if attempt.unranked_reason or not (is_oldest or attempt.is_entrant):
        return fields | {"mark": "later"}
    is_in_time = attempt.puzzle_deadline and attempt.ended_at < attempt.puzzle_deadline
    if is_in_time and attempt.verdict == "fair":
        fields["ms"] = max((attempt.ended_at - attempt.started_at) // timedelta(milliseconds=1), 0)
        fields["is_public"], fields["is_ranked"] = not attempt.is_in_class, attempt.is_entrant
    return fields | {"mark": "on_the_day"}


def streak_fields(marks: dict[date, str], skipped: set[date]) -> dict[str, Any]:
    counted = {day for day, mark in marks.items() if mark == "on_the_day"}
    days, longest, last_day = 0, 0, None
    for day in sorted(counted | skipped):
        days = (days if last_day == day - timedelta(days=1) else 0) + (day in counted)
        longest, last_day = max(longest, days), day
    solved = sum(mark != "given_up" for mark in marks.values())
    return {"days": days, "last_day": last_day, "longest": longest, "solved": solved}


def fill_players(apps: Any, tries: Any, user_ids: list[int]) -> None:
    DailyResult, DailyStreak, SkippedDay = (
        apps.get_model("games", name) for name in ("DailyResult", "DailyStreak", "SkippedDay")
    )
    rows = (
        tries.filter(user__in=user_ids)
        .annotate(verdict=F("result__verdict"), **{key: F(f"game__{key}") for key in OF_THE_GAME})
        .order_by("user_id", "puzzle_day", "game_id")
        .values_list("id", "user_id", "is_entrant", "verdict", *OF_THE_GAME, named=True)
    )
    results = []
    marks: defaultdict[int, dict[date, str]] = defaultdict(dict)
    for (user_id, day), at_one in groupby(rows, attrgetter("user_id", "puzzle_day")):
        earned = [
            result_fields(each, is_oldest=number == 0)
            for number, each in enumerate(at_one)
            if each.verdict != "void"
        ]
        if earned:
            best = min(earned, key=lambda each: (MARKS.index(each["mark"]), not each["is_ranked"]))
            results.append(DailyResult(user_id=user_id, day=day, **best))
            marks[user_id][day] = best["mark"]
    skipped = defaultdict(set)
    for user_id, day in SkippedDay.objects.filter(user__in=user_ids).values_list("user", "day"):
        skipped[user_id].add(day)
    DailyResult.objects.bulk_create(results, batch_size=1000)
    DailyStreak.objects.bulk_create(
        DailyStreak(user_id=pk, **streak_fields(marks[pk], skipped[pk])) for pk in marks
    )


def fill(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tries = apps.get_model("games", "Participant").objects.filter(
        game__puzzle_day__isnull=False, game__ended_at__isnull=False, user__is_active=True
    )
    user_ids = sorted(tries.values_list("user", flat=True).distinct())
    for start in range(0, len(user_ids), PLAYERS_A_BATCH):
        fill_players(apps, tries, user_ids[start : start + PLAYERS_A_BATCH])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_hiding_and_inviters"),
        ("games", "0023_chosen_decks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyStreak",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "days",
                    models.PositiveIntegerField(
                        default=0, help_text="The length of their latest streak."
                    ),
                ),
                (
                    "last_day",
                    models.DateField(
                        help_text="Its last date, solved or skipped by travel.", null=True
                    ),
                ),
                ("longest", models.PositiveIntegerField(default=0)),
                (
                    "solved",
                    models.PositiveIntegerField(
                        default=0, help_text="Puzzles, on the day or later."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                (
                    "mark",
                    models.CharField(
                        choices=[
                            ("on_the_day", "Solved on the day"),
                            ("later", "Solved later"),
                            ("given_up", "Given up"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "ms",
                    models.PositiveBigIntegerField(
                        help_text="Only of a fair first try that was solved before midnight.",
                        null=True,
                    ),
                ),
                (
                    "is_public",
                    models.BooleanField(
                        help_text="Its time is in the day’s spread. No pupil’s is."
                    ),
                ),
                ("is_ranked", models.BooleanField(help_text="Its time is in the day’s table.")),
                (
                    "attempt",
                    models.ForeignKey(
                        help_text="The try that earned the mark.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.participant",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["day", "ms", "attempt", "is_public", "is_ranked"],
                        name="daily_times",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "day"), name="one_result_a_day")
                ],
            },
        ),
        # PostgreSQL can't index a table whose new rows still have constraints to check.
        finish_in_this_transaction(),
        report("Working out the daily puzzle's results and streaks"),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
