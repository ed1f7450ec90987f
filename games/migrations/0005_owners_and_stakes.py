"""A room's host becomes its owner, and a running game is rated or casual as it would have been."""

from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models import Count, Exists, F, Max, OuterRef, Q

from games.migrations._steps import finish_in_this_transaction, report

CASUAL_REASONS = [
    ("practice", "Practice is never rated."),
    ("chosen", "The host chose a casual game."),
    ("computer", "A game with a computer isn’t rated."),
    ("program", "A game with a program isn’t rated."),
    ("too_few", "A rated game needs two players with accounts."),
    ("host", "A rated game needs a host who plays in it with an account."),
    ("withdrawal", "A rated player withdrew before the first move."),
    ("moderator", "A moderator stopped the game."),
    ("settled", "Its ratings were settled before the end."),
]
EXITS = [
    ("left", "Left"),
    ("expelled", "Removed by a moderator"),
    ("ended_game", "Ended the game"),
    ("closed_room", "Closed the room"),
    ("removed_rival", "Removed a rated player"),
    ("away", "Went offline"),
    ("removed", "Removed"),
    ("removed_ahead", "Removed while ahead"),
]


def flag(default: bool, help_text: str, **options: Any) -> Any:
    return models.BooleanField(default=default, help_text=help_text, **options)


def user(**options: Any) -> Any:
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", **options
    )


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Room").objects.update(owner=F("host"))
    running = apps.get_model("games", "Game").objects.filter(ended_at=None)
    entrants = Count("participants", filter=Q(participants__is_entrant=True))
    few = running.annotate(entrants=entrants).filter(entrants__lt=2)
    running.filter(pk__in=list(few.values_list("pk", flat=True))).update(casual_reason="too_few")
    running.filter(unranked_reason__in=["practice", "computer", "program"]).update(
        casual_reason=F("unranked_reason")
    )
    running.filter(is_rating_settled=True).update(casual_reason="settled")
    Seat = apps.get_model("games", "Seat")
    gone = apps.get_model("games", "Participant").objects.filter(game__in=running, has_left=True)
    kicks = Seat.objects.filter(is_kicked=True, room=OuterRef("game__room"), user=OuterRef("user"))
    gone.update(exit="left")
    gone.filter(Exists(kicks)).update(exit="removed")
    # The upgrade's own downtime is nobody's absence.
    if last_seen := Seat.objects.aggregate(at=Max("last_seen"))["at"]:
        apps.get_model("games", "Heartbeat").objects.create(pk=1, at=last_seen)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


class Migration(migrations.Migration):
    dependencies = [("games", "0004_drop_copied_columns")]

    operations = [
        report("Adding owners and stakes"),
        migrations.CreateModel(
            "Heartbeat",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.AddField("room", "owner", user()),
        migrations.AlterField("room", "host", user(help_text="The owner, or a stand-in.")),
        migrations.AddField(
            "room",
            "name",
            models.CharField(max_length=40, blank=True, help_text="Empty if it has none."),
        ),
        migrations.AddField(
            "room",
            "has_stand_in",
            flag(True, "Someone else hosts while the owner is away", verbose_name="stand-in"),
        ),
        *(
            migrations.AddField(
                model, "is_casual", flag(False, "Casual: no ratings change", verbose_name="casual")
            )
            for model in ("room", "game")
        ),
        migrations.AddField(
            "seat",
            "is_program",
            flag(False, "Taken with a token, and not visited with a session since."),
        ),
        migrations.AddField(
            "game",
            "casual_reason",
            models.CharField(
                max_length=10,
                choices=CASUAL_REASONS,
                blank=True,
                help_text="Blank if it is rated, or if it ended in format 1.",
            ),
        ),
        migrations.AddField(
            "participant", "is_starter", flag(True, "Neither late, nor withdrawn.")
        ),
        migrations.AddField(
            "participant", "is_program", flag(False, "A token has scored for them.")
        ),
        migrations.AddField(
            "participant", "exit", models.CharField(max_length=15, choices=EXITS, blank=True)
        ),
        migrations.AlterField(
            "result",
            "rank",
            models.PositiveSmallIntegerField(
                null=True, help_text="Null while a game that format 1 rated early goes on."
            ),
        ),
        migrations.RunPython(fill),
        migrations.RemoveField("game", "is_rating_settled"),
        finish_in_this_transaction(),
    ]
