"""The first of three steps from format 1: the new tables and columns, still empty."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.models.fields
from games.migrations._steps import finish_in_this_transaction, report


def game_options() -> dict[str, Any]:
    return {
        "format": models.CharField(
            choices=games.models.fields.format_choices, default="shared", max_length=20
        ),
        "has_lockout": models.BooleanField(
            default=False, help_text="3-second lockout after a wrong claim", verbose_name="lockout"
        ),
        "hides_scores": models.BooleanField(
            default=False, help_text="Hide scores until the end", verbose_name="hidden scores"
        ),
        "is_practice": models.BooleanField(
            default=False, help_text="Practice: hints, never ranked", verbose_name="practice"
        ),
    }


def participant_key() -> Any:
    return models.OneToOneField(
        on_delete=django.db.models.deletion.CASCADE,
        primary_key=True,
        serialize=False,
        to="games.participant",
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_computer_level"), ("games", "0001_initial")]

    operations = [
        report("Renaming scores"),
        migrations.RenameModel(old_name="Score", new_name="Participant"),
        migrations.RenameField(model_name="move", old_name="score", new_name="participant"),
        migrations.RenameField(model_name="ratingchange", old_name="score", new_name="result"),
        migrations.RenameField(model_name="game", old_name="help", new_name="unranked_reason"),
        migrations.RenameField(model_name="room", old_name="review_at", new_name="due_at"),
        report("Adding columns"),
        *(migrations.AddField("game", name, field) for name, field in game_options().items()),
        migrations.AddField("room", "format", game_options()["format"]),
        *(
            migrations.AlterField("room", name, game_options()[name])
            for name in ("has_lockout", "hides_scores", "is_practice")
        ),
        migrations.AddField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("shuffle", "A fresh shuffle"),
                    ("daily", "The daily puzzle"),
                    ("replay", "Another game’s deck"),
                ],
                default="shuffle",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="cards_left",
            field=models.PositiveSmallIntegerField(
                help_text="Undealt when it was made. Null in games that ended in format 1.",
                null=True,
            ),
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="games.game",
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Which of the game's it is."
                    ),
                ),
                ("cards", games.models.fields.CardsField(help_text="In their places.")),
                ("previous", games.models.fields.CardsField()),
                (
                    "found",
                    games.models.fields.CardsField(
                        default=(), help_text="The table's found claims, end to end."
                    ),
                ),
                ("cards_left", models.PositiveSmallIntegerField()),
                ("move_count", models.PositiveSmallIntegerField(default=0)),
                ("last_move_ms", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_board_a_number")
                ]
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("participant", participant_key()),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        help_text="Null while a game that was rated early goes on.", null=True
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("fair", "Fair"), ("held", "Held for review"), ("void", "Voided")],
                        default="fair",
                        max_length=4,
                    ),
                ),
                (
                    "find_ms",
                    models.JSONField(
                        default=list, help_text="For each move, the time since the last."
                    ),
                ),
                (
                    "insight",
                    models.JSONField(
                        default=dict, help_text="The kinds of Set found and on offer."
                    ),
                ),
                ("is_personal_best", models.BooleanField(default=False)),
                ("rated_place", models.PositiveSmallIntegerField(null=True)),
                ("prior_mu", models.FloatField(null=True)),
                ("prior_sigma", models.FloatField(null=True)),
                ("rating_change", models.FloatField(help_text="With any corrections.", null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("verdict", "held")), fields=["participant"], name="held"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="ComputerPlan",
            fields=[
                ("participant", participant_key()),
                ("cards", games.models.fields.CardsField()),
                ("due_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="participant",
            name="board",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="games.board",
            ),
        ),
        finish_in_this_transaction(),
    ]
