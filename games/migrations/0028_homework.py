import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.fields
from games.migrations._steps import finish_in_this_transaction


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_fill_solo_times"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("shuffle", "A fresh shuffle"),
                    ("daily", "The daily puzzle"),
                    ("replay", "Another game’s deck"),
                    ("challenge", "A challenge"),
                    ("tournament", "A tournament’s round"),
                    ("recording", "A recording of someone’s solo game"),
                    ("chosen", "Cards that the host chose"),
                    ("homework", "A deck that is a class’s homework"),
                ],
                default="shuffle",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("games", "Finish some games"),
                            ("deck", "Play the same deck"),
                            ("daily", "Solve the daily puzzle"),
                            ("tutorial", "Finish the tutorial"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        blank=True, choices=games.models.fields.mode_choices, max_length=20
                    ),
                ),
                (
                    "count",
                    models.PositiveSmallIntegerField(default=1, help_text="Of games, or of days."),
                ),
                (
                    "deck",
                    games.models.fields.CardsField(
                        default=(), help_text="A game with these cards is a try at this task."
                    ),
                ),
                ("due_on", models.DateField(help_text="Its last day, in the class’s time zone.")),
                ("set_at", models.DateTimeField()),
                (
                    "last_game_before",
                    models.PositiveBigIntegerField(
                        help_text="Games with a higher id count. Their start times won’t do: "
                        "a pause moves them on."
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="games.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TutorialStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("solved_at", models.DateTimeField()),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.task",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tutorial_steps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("task", "user", "number"), name="one_row_a_step"
                    )
                ],
            },
        ),
        finish_in_this_transaction(),
    ]
