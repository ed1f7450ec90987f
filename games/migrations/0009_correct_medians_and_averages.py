"""Works out again the times of finds, which format 2 stored too coarsely.

A whole rebuild would keep a big site down for far longer, so this reads just the columns that these
figures need. Its rules are a copy, since a migration must do the same for good. The averages are
corrected later, by `fill_solo_times`.
"""

import logging
from collections import Counter, defaultdict
from datetime import UTC, timedelta
from functools import lru_cache
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

logger = logging.getLogger("games.migrations")

PLAYERS_A_BATCH = 250
REPORT_EVERY = 20 * PLAYERS_A_BATCH


@lru_cache(maxsize=100_000)
def to_three_figures(ms: int) -> str:
    return str(round(ms, 3 - len(str(ms))))


def counted_results(apps: Any, user_ids: list[int]) -> Any:
    return (
        apps.get_model("games", "Result")
        .objects.filter(participant__user__in=user_ids, participant__is_program=False)
        .exclude(rank=None)
        .exclude(verdict="void")
        .exclude(participant__game__origin="daily")
        .exclude(participant__game__is_in_class=True, participant__user__is_pupil=False)
        .annotate(user=F("participant__user"))
        .annotate(**{name: F(f"participant__game__{name}") for name in ("mode", "ended_at")})
        .values_list("user", "find_ms", "mode", "ended_at", named=True)
    )


def correct_players(apps: Any, user_ids: list[int]) -> None:
    Statistics, PupilWeek = (apps.get_model("games", name) for name in ("Statistics", "PupilWeek"))
    rows = {(r.user_id, r.mode): r for r in Statistics.objects.filter(user__in=user_ids)}
    weeks = {(w.user_id, w.since): w for w in PupilWeek.objects.filter(user__in=user_ids)}
    finds: defaultdict[Any, Counter[str]] = defaultdict(Counter)
    for result in counted_results(apps, user_ids).iterator():
        rounded = list(map(to_three_figures, result.find_ms))
        finds[result.user, result.mode].update(rounded)
        day = result.ended_at.astimezone(UTC).date()
        if (week := (result.user, day - timedelta(days=day.weekday()))) in weeks:
            finds[week].update(rounded)

    for key, row in (rows | weeks).items():
        row.find_counts = finds[key]
    # This is many times as quick as bulk_update.
    for model, changed in (Statistics, rows), (PupilWeek, weeks):
        model.objects.bulk_create(
            changed.values(),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["find_counts"],
        )


def correct_figures(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("games", "Statistics").objects.filter(user__is_active=True)
    user_ids = sorted(set(players.values_list("user", flat=True)))
    for start in range(0, len(user_ids), PLAYERS_A_BATCH):
        if start % REPORT_EVERY == 0:
            logger.info("Correcting medians: %d of %d players", start, len(user_ids))
        correct_players(apps, user_ids[start : start + PLAYERS_A_BATCH])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_pending_rebuilds")]

    operations = [migrations.RunPython(correct_figures)]
