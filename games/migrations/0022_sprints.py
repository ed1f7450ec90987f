"""Marks the stored 60-second races alone as sprints, and has their players' figures rebuilt."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone

from games.migrations._steps import finish_in_this_transaction, report


def mark_sprints(apps: Any, schema_editor: object) -> None:
    Game, Participant, PendingRebuild = (
        apps.get_model("games", name) for name in ("Game", "Participant", "PendingRebuild")
    )
    races = Game.objects.filter(format="race", time_limit=60, tournament=None)
    # Each racer who was dealt in has left a board, even one whom the results have dropped.
    races.exclude(boards__number__gt=0).update(is_sprint=True)
    sprints = Participant.objects.filter(game__is_sprint=True, user__is_active=True, points__gt=0)
    PendingRebuild.objects.bulk_create(
        PendingRebuild(user_id=user_id, due_at=timezone.now())
        for user_id in sprints.values_list("user", flat=True).distinct()
    )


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
        migrations.RunPython(mark_sprints, migrations.RunPython.noop),
        finish_in_this_transaction(),
    ]
