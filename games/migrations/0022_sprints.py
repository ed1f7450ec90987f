"""Marks the stored 60-second races alone as sprints, and gives their players bests and places.

Its rules are a copy, since a migration must do the same for good.
"""

from datetime import UTC, date, timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from games.migrations._steps import finish_in_this_transaction, report


def mark_sprints(apps: Any, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    races = games.filter(format="race", time_limit=60, tournament=None)
    # Each racer who was dealt in has left a board, even one whom the results have dropped.
    races.exclude(boards__number__gt=0).update(is_sprint=True)


def ranked_sprints(apps: Any) -> Any:
    """Oldest first."""
    return (
        apps.get_model("games", "Participant")
        .objects.filter(game__is_sprint=True, game__outcome="completed", game__unranked_reason="")
        .filter(points__gt=0, is_program=False, result__verdict="fair", user__is_active=True)
        .exclude(game__is_in_class=True, user__is_pupil=False)
        .select_related("game", "user")
        .order_by("game__ended_at", "game")
    )


def order_of(sprint: Any) -> int:
    sets_short = 0 if sprint.has_cleared else 100_000 - sprint.points
    return int(sets_short * 60_000 + sprint.last_move_ms)


def rank_sprints(apps: Any, schema_editor: object) -> None:
    Standing, Statistics = (apps.get_model("games", name) for name in ("Standing", "Statistics"))
    bests: dict[tuple[int, str], Any] = {}
    lines: dict[tuple[int, str, str], Any] = {}
    for sprint in ranked_sprints(apps).iterator():
        user, game, order = sprint.user, sprint.game, order_of(sprint)
        best = bests.get((user.pk, game.mode))
        if best is None or order < order_of(best):
            bests[user.pk, game.mode] = sprint
        if user.is_guest or user.is_pupil:
            continue
        day = game.ended_at.astimezone(UTC).date()
        monday = day - timedelta(days=day.weekday())
        starts = {"day": day, "week": monday, "month": day.replace(day=1), "all": date.min}
        for period, since in starts.items():
            line = lines.get((user.pk, game.mode, period))
            if line is None or line.since < since or order < line.order:
                lines[user.pk, game.mode, period] = Standing(
                    user=user,
                    mode=game.mode,
                    kind="sprint",
                    period=period,
                    since=since,
                    value=sprint.points,
                    order=order,
                    reached_at=game.ended_at,
                    game=game,
                )
    for (user_id, mode), sprint in bests.items():
        Statistics.objects.filter(user=user_id, mode=mode).update(best_sprint=sprint)
    Standing.objects.bulk_create(lines.values(), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_queue"),
    ]

    operations = [
        report("Finding the sprints"),
        migrations.AddField(
            model_name="game",
            name="is_sprint",
            field=models.BooleanField(
                default=False,
                help_text="A 60-second race that only one player has been dealt into.",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="best_before_sets",
            field=models.PositiveSmallIntegerField(
                help_text="Of the sprint to beat, which has a time too if it cleared the deck.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="statistics",
            name="best_sprint",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.participant",
            ),
        ),
        migrations.AlterField(
            model_name="standing",
            name="kind",
            field=models.CharField(
                choices=[
                    ("rating", "Top rating"),
                    ("time", "Fastest solo"),
                    ("sprint", "Sprint"),
                    ("sets", "Most Sets"),
                ],
                max_length=6,
            ),
        ),
        # PostgreSQL can't index a table whose changed rows still have constraints to check.
        finish_in_this_transaction(),
        migrations.RunPython(mark_sprints, migrations.RunPython.noop),
        migrations.RunPython(rank_sprints, migrations.RunPython.noop),
    ]
