"""Choosing a recording, or a computer, near someone's pace.

The recordings are other people's personal bests. There is one for each person and mode, in an
index by time, so choosing costs the same however many games have been played.
"""

import secrets
from statistics import median

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine import Mode
from games.engine.computers import LEVELS, nearest_level
from games.models import Game, Origin, Result, Statistics, Verdict

NEWCOMER_FIND_MS = round(LEVELS[2].seconds * 1000)
TIMES_READ = 12
DECKS_REMEMBERED = 50
CHOICES_EACH_SIDE = 10
NEAR = 0.15
"""How far a recording's time may be from the player's, as a share of it, if any is that near."""


def recordings_for(player: User, mode: Mode) -> QuerySet[Statistics]:
    """The figures of everyone whose best game this player may race."""
    played_lately = player.participations.order_by("-game").values("game__deck")[:DECKS_REMEMBERED]
    # After a ruling, the figures may take a moment to be rebuilt.
    fair_result = Result.objects.filter(
        participant__game=OuterRef("best_game"),
        participant__user=OuterRef("user"),
        verdict=Verdict.FAIR,
    )
    return (
        Statistics.objects.filter(
            Exists(fair_result),
            mode=mode.key,
            user__is_active=True,
            user__is_pupil=False,
            best_game__origin=Origin.SHUFFLE,
        )
        .exclude(user=player)
        .exclude(user__banned_until__gt=timezone.now())
        .exclude(user__in=player.blocks.values("blocked"))
        .exclude(user__in=player.blocked_by.values("blocker"))
        .exclude(best_game__deck__in=played_lately)
    )


def choose_recording(player: User, mode: Mode) -> Game | None:
    """Any of those near the player's usual time, or else the nearest."""
    usual = _usual_game_ms(player, mode)
    bests = recordings_for(player, mode).values_list("best_game", "best_ms")
    faster = bests.filter(best_ms__lt=usual).order_by("-best_ms")[:CHOICES_EACH_SIDE]
    slower = bests.filter(best_ms__gte=usual).order_by("best_ms")[:CHOICES_EACH_SIDE]
    gaps = {game_id: abs(ms - usual) for game_id, ms in (*faster, *slower) if ms is not None}
    if not gaps:
        return None
    widest = max(NEAR * usual, min(gaps.values()))
    return Game.objects.get(pk=secrets.choice([pk for pk, gap in gaps.items() if gap <= widest]))


def choose_level(player: User, mode: Mode) -> int:
    find_ms = _figures(player, mode).recent_pace_ms or NEWCOMER_FIND_MS
    return nearest_level(find_ms / 1000, mode.pattern.size)


def _usual_game_ms(player: User, mode: Mode) -> int:
    """Without a solo time, it is estimated from how long they take over a find."""
    figures = _figures(player, mode)
    if times := [time.ms for time in figures.solo_times if time.ms is not None]:
        return round(median(times[-TIMES_READ:]))
    return (figures.recent_pace_ms or NEWCOMER_FIND_MS) * len(mode.deck) // mode.pattern.size


def _figures(player: User, mode: Mode) -> Statistics:
    return player.statistics.filter(mode=mode.key).first() or Statistics()
