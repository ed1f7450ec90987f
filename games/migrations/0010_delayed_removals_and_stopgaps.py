"""Seats can outlast a removal or fill in for a person, and a room notes an outage."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_correct_medians_and_averages"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="outage_ended_at",
            field=models.DateTimeField(help_text="The last that held up a game.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_stopgap",
            field=models.BooleanField(
                default=False, help_text="A computer that plays only until a second person comes."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="leaves_after_game",
            field=models.BooleanField(
                default=False,
                help_text="Removed during a rated game, which they may play to its end.",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="casual_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("tournament", "A tournament’s games aren’t rated."),
                    ("class", "A class’s games aren’t rated."),
                    ("practice", "A game with hints isn’t rated."),
                    ("together", "A game played together isn’t rated."),
                    ("hand", "A game with a handicap isn’t rated."),
                    ("chosen", "The host chose a casual game."),
                    ("computer", "A game with a computer isn’t rated."),
                    ("program", "A game with a program isn’t rated."),
                    ("too_few", "A rated game needs two players with accounts."),
                    ("host", "It began as a casual game."),
                    ("withdrawal", "A rated player left before the first move."),
                    ("moderator", "A moderator stopped the game."),
                    ("settled", "Ratings were worked out before the game ended."),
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
                    ("practice", "With hints"),
                    ("computer", "Against the computer"),
                    ("replay", "Replayed deck"),
                    ("program", "Played by a program"),
                    ("hand", "With a handicap"),
                    ("together", "Played together"),
                ],
                max_length=10,
            ),
        ),
    ]
