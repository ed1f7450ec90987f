"""Adds the daily puzzles that pupils have played to their weeks.

Its rules are a copy, since a migration must do the same for good.
"""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations


def add_dailies(apps: Any, schema_editor: object) -> None:
    weeks = apps.get_model("games", "PupilWeek").objects
    results = apps.get_model("games", "Result").objects.filter(
        participant__game__origin="daily",
        participant__game__ended_at__isnull=False,
        participant__is_program=False,
        participant__user__is_pupil=True,
        participant__user__is_active=True,
    )
    for result in results.exclude(verdict="void").select_related("participant__game").iterator():
        player, game = result.participant, result.participant.game
        day = game.ended_at.astimezone(ZoneInfo(game.club_zone or "UTC")).date()
        monday = day - timedelta(days=day.weekday())
        week, _ = weeks.get_or_create(user_id=player.user_id, since=monday)
        week.games += 1
        week.sets += player.points
        week.misses += player.misses
        for ms in result.find_ms:
            rounded = str(round(ms, 3 - len(str(ms))))
            week.find_counts[rounded] = week.find_counts.get(rounded, 0) + 1
        week.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0028_homework")]

    operations = [migrations.RunPython(add_dailies)]
