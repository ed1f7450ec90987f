"""The last step from format 1: points the keys at the new tables, and drops what was copied."""

from typing import Any

from django.conf import settings
from django.db import migrations, models

from games.migrations._steps import finish_in_this_transaction, report

COPIED = {
    "game": ["board", "previous", "found", "cards_left", "move_count"],
    "participant": [
        *("rank", "verdict", "find_ms", "insight", "is_personal_best"),
        *("rated_place", "prior_mu", "prior_sigma", "rating_change", "plan", "plan_at"),
    ],
    "room": ["moves_at"],
    "seat": ["level"],
}


def key(to: str, related_name: str, on_delete: Any = models.CASCADE, **options: Any) -> Any:
    return models.ForeignKey(to, on_delete, related_name=related_name, **options)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_boards_and_results")]

    operations = [
        report("Dropping the copied columns"),
        migrations.RemoveIndex(model_name="participant", name="held_results"),
        *(migrations.RemoveField(model, name) for model in COPIED for name in COPIED[model]),
        report("Pointing participants at boards"),
        migrations.AlterModelOptions(name="participant", options={}),
        migrations.AlterField("participant", "board", key("games.board", "participants")),
        migrations.AlterField(
            "participant", "game", key("games.game", "participants", db_index=False)
        ),
        migrations.AlterField(
            "participant",
            "user",
            key(settings.AUTH_USER_MODEL, "participations", models.PROTECT, db_index=False),
        ),
        migrations.RemoveConstraint(model_name="participant", name="one_score_in_a_game"),
        migrations.AddConstraint(
            "participant",
            models.UniqueConstraint(fields=("game", "user"), name="one_part_in_a_game"),
        ),
        migrations.AlterField(
            "ratingchange", "result", key("games.result", "rating_changes", models.PROTECT)
        ),
        report("Pointing moves at boards"),
        migrations.RemoveConstraint(model_name="move", name="moves_are_in_turn"),
        migrations.RenameField(model_name="move", old_name="game", new_name="board"),
        migrations.AlterField("move", "board", key("games.board", "moves", db_index=False)),
        migrations.AlterField(
            "move",
            "ms",
            models.PositiveBigIntegerField(help_text="The game's clock when the claim arrived."),
        ),
        migrations.AlterField(
            "statistics",
            "insight",
            models.JSONField(default=dict, help_text="The sum of the results' insights."),
        ),
        migrations.AlterField(
            "room",
            "due_at",
            models.DateTimeField(help_text="When it next has something to do.", null=True),
        ),
        migrations.AlterField(
            "room",
            "has_chat",
            models.BooleanField(default=True, help_text="Chat", verbose_name="chat"),
        ),
        migrations.AlterField(
            "room",
            "is_locked",
            models.BooleanField(
                default=False, help_text="Locked: nobody new can come in", verbose_name="locked"
            ),
        ),
        migrations.AlterField(
            "room",
            "is_sealed",
            models.BooleanField(default=False, help_text="For one game, unwatched."),
        ),
        migrations.AlterField(
            "room", "late_join", models.BooleanField(help_text="Latecomers join the running game")
        ),
        migrations.AddIndex(
            "room",
            models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="due_rooms"
            ),
        ),
        report("Indexing moves"),
        migrations.AddConstraint(
            "move", models.UniqueConstraint(fields=("board", "number"), name="moves_are_in_turn")
        ),
        finish_in_this_transaction(),
    ]
