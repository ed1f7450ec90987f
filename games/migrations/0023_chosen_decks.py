from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_sprints"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="chosen_deck",
            field=games.models.fields.CardsField(
                default=(), help_text="What to deal then, if the host chose it."
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="casual_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("tournament", "A tournament’s games aren’t rated."),
                    ("deck", "The host chose the cards, so this game doesn’t count."),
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
                ],
                default="shuffle",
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
                    ("deck", "Cards chosen by the host"),
                ],
                max_length=10,
            ),
        ),
    ]
