"""What solo play does when the core or an account tells it something."""

from typing import Any
from zoneinfo import ZoneInfo

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import time_zone_changed
from games.core.signals import game_called_off, game_finished, rebuild_started, solo_requested
from games.models import FirstTry, Game, Participant, Result
from games.solo.actions import create_challenge, note_travel
from games.solo.daily_records import DailyRecords, count_streaks, record_days
from games.solo.queries import Solo, load_solo


@receiver(game_finished)
def on_game_finished(game: Game, results: list[Result], **kwargs: Any) -> None:
    if not game.policy.has_own_table and results[0].can_be_challenged:
        create_challenge(results[0])
    if game.puzzle_day:
        record_days(results[0].participant.user_id, only=game.puzzle_day)


@receiver(rebuild_started)
def on_rebuild_started(**kwargs: Any) -> DailyRecords:
    return DailyRecords()


@receiver(game_called_off)
def on_game_called_off(game: Game, **kwargs: Any) -> None:
    """Nobody has seen it, so it was nobody's try."""
    FirstTry.objects.filter(participant__game=game).delete()


@receiver(solo_requested)
def on_solo_requested(participant: Participant, result: Result | None, **kwargs: Any) -> Solo:
    return load_solo(participant, result)


@receiver(time_zone_changed)
def on_time_zone_changed(user: User, before: ZoneInfo, **kwargs: Any) -> None:
    note_travel(user, before)
    count_streaks(user.pk)
