"""The second step from format 1: copies the data, in one transaction and in bounded memory.

A game's board takes the game's id, and a result its participant's. So the keys of moves and of the
rating ledger, which are most of a site, keep their values.
"""

import logging
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.engine import MODES, deal

logger = logging.getLogger("games.migrations")

BATCH = 2000
REPORT_EVERY = 25 * BATCH
RESULT_FIELDS = (
    *("rank", "verdict", "find_ms", "insight", "is_personal_best"),
    *("rated_place", "prior_mu", "prior_sigma", "rating_change"),
)


def copy(rows: QuerySet[Any, dict[str, Any]], model: Any) -> None:
    """`rows` are dicts of the model's fields, and of a `key` to page by."""
    total, done, last = rows.count(), 0, 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = max([row.pop("key") for row in batch])
        model.objects.bulk_create(model(**row) for row in batch)
        done += len(batch)
        if done % REPORT_EVERY == 0 or done == total:
            logger.info("Copied %d of %d %s", done, total, model._meta.verbose_name_plural)


def fill_boards(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Board, Move, Participant = (
        apps.get_model("games", name) for name in ("Game", "Board", "Move", "Participant")
    )
    last_move = Move.objects.filter(game=OuterRef("pk"), number=OuterRef("move_count"))
    boards = Game.objects.values(
        *("id", "previous", "found", "cards_left", "move_count"),
        key=F("pk"),
        game_id=F("pk"),
        cards=F("board"),
        last_move_ms=Coalesce(Subquery(last_move.order_by().values("ms")), 0),
    )
    copy(boards, Board)
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [Board]):
        schema_editor.execute(statement)
    Participant.objects.update(board=F("game"))

    # Only a running game's moves can still explain a lost claim. The engine may be used here, since
    # every stored game must replay the same way for good.
    for game in Game.objects.filter(ended_at=None).iterator():
        table = deal(MODES[game.mode], game.deck)
        for move in Move.objects.filter(game=game).order_by("number"):
            Move.objects.filter(pk=move.pk).update(cards_left=len(table.deck))
            table = table.claim(move.cards)


def fill_results(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    decided = apps.get_model("games", "Participant").objects.filter(
        Q(rank__isnull=False) | Q(rated_place__isnull=False)
    )
    rows = decided.values(*RESULT_FIELDS, key=F("pk"), participant_id=F("pk"))
    copy(rows, apps.get_model("games", "Result"))


def fill_origins_and_options(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("games", "Game").objects
    games.filter(unranked_reason="replay").update(origin="replay")
    games.filter(puzzle_day__isnull=False).update(origin="daily")
    games.filter(unranked_reason="practice").update(is_practice=True)
    # A finished game's room may have changed its options since.
    for option in ("has_lockout", "hides_scores", "is_practice"):
        games.filter(ended_at=None, **{f"room__{option}": True}).update(**{option: True})


def fill_computers(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects.exclude(level=0)
    apps.get_model("accounts", "User").objects.filter(pk__in=seats.values("user")).update(
        computer_level=Subquery(seats.filter(user=OuterRef("pk")).values("level")[:1])
    )
    planning = apps.get_model("games", "Participant").objects.filter(
        game__ended_at=None,
        game__room__moves_at__isnull=False,
        plan_at__isnull=False,
        has_left=False,
    )
    rows = planning.values(
        key=F("pk"), participant_id=F("pk"), cards=F("plan"), due_at=F("plan_at")
    )
    copy(rows, apps.get_model("games", "ComputerPlan"))


def fill_due_times(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rooms = apps.get_model("games", "Room").objects.filter(closed_at=None)
    for name in ("starts_at", "moves_at"):
        rooms.filter(Q(due_at=None) | Q(due_at__gt=F(name)), **{f"{name}__isnull": False}).update(
            due_at=F(name)
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_add_boards_and_results")]

    operations = [
        migrations.RunPython(fill_boards),
        migrations.RunPython(fill_results),
        migrations.RunPython(fill_origins_and_options),
        migrations.RunPython(fill_computers),
        migrations.RunPython(fill_due_times),
    ]
