import django.db.models.deletion
from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_seats_by_role"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                default=300, help_text="A race’s seconds, from 30 to 1,800."
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="hand",
            field=models.CharField(
                blank=True, choices=games.models.fields.hand_choices, max_length=15
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="has_cleared",
            field=models.BooleanField(default=False, help_text="A board of their own."),
        ),
        migrations.AddField(
            model_name="participant",
            name="joined_ms",
            field=models.PositiveBigIntegerField(default=0, help_text="The clock at their deal."),
        ),
        migrations.AddField(
            model_name="participant",
            name="last_move_ms",
            field=models.PositiveBigIntegerField(default=0, help_text="The game's clock at it."),
        ),
        migrations.AddField(
            model_name="room",
            name="time_limit",
            field=models.PositiveSmallIntegerField(
                default=300, help_text="A race’s seconds, from 30 to 1,800."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="hand",
            field=models.CharField(
                blank=True, choices=games.models.fields.hand_choices, max_length=15
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="round_trip_ms",
            field=models.PositiveSmallIntegerField(default=0, help_text="Their socket's ping."),
        ),
        migrations.AddField(
            model_name="seat",
            name="watched_board",
            field=models.ForeignKey(
                help_text="The last board but their own that they chose to watch.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.board",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="casual_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("practice", "Practice is never rated."),
                    ("together", "Everyone is on the same side."),
                    ("hand", "A game with a helping hand isn’t rated."),
                    ("chosen", "The host chose a casual game."),
                    ("computer", "A game with a computer isn’t rated."),
                    ("program", "A game with a program isn’t rated."),
                    ("too_few", "A rated game needs two players with accounts."),
                    ("host", "A rated game needs a host who plays in it with an account."),
                    ("withdrawal", "A rated player withdrew before the first move."),
                    ("moderator", "A moderator stopped the game."),
                    ("settled", "Its ratings were settled before the end."),
                ],
                help_text="Blank if it is rated, or if it ended in format 1.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="unranked_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("practice", "Practice"),
                    ("computer", "Against the computer"),
                    ("replay", "A known deck"),
                    ("program", "Played by a program"),
                    ("hand", "With a helping hand"),
                    ("together", "Played together"),
                ],
                max_length=10,
            ),
        ),
    ]
