"""Works players' figures out again from their stored games and the ledger."""

import heapq
from collections.abc import Collection, Iterator
from typing import Any

from django.db import transaction

from accounts.models import User
from games.actions.batches import batches_of_keys, giving_way
from games.actions.results.club_records import delete_club_records
from games.actions.results.statistics import StatisticsUpdater
from games.models import RatingChange, Restart, Result, Standing, Statistics

PLAYERS_A_BATCH = 4


def rebuild_statistics(user_ids: Collection[int]) -> None:
    with transaction.atomic():
        updater = StatisticsUpdater(user_ids)
        _fold(updater)
        _replace(updater)


def rebuild_all_statistics() -> None:
    """Beside a live site."""
    for user_ids in batches_of_keys(User.objects.all(), PLAYERS_A_BATCH):
        if not _rebuild_if_undisturbed(user_ids):
            for user_id in user_ids:
                with giving_way():
                    rebuild_statistics([user_id])


def _rebuild_if_undisturbed(user_ids: Collection[int]) -> bool:
    """Reading the games is the slow part, so this holds no lock for it."""
    with transaction.atomic():
        updater = StatisticsUpdater(user_ids)
        before = _fingerprint(updater)
    _fold(updater)
    with giving_way(), transaction.atomic():
        if is_undisturbed := _fingerprint(StatisticsUpdater(user_ids)) == before:
            _replace(updater)
    return is_undisturbed


def _fingerprint(updater: StatisticsUpdater) -> object:
    """A game's end changes these figures. A ruling or a merge replaces their rows."""
    stored = Statistics.objects.filter(user__in=updater.users)
    return (
        {(user.pk, user.is_active, user.is_guest) for user in updater.users.values()},
        set(stored.values_list("pk", "games", "restarts", "rated_games", "mu")),
    )


def _fold(updater: StatisticsUpdater) -> None:
    results = (
        Result.objects.filter(participant__user__in=updater.users, rank__isnull=False)
        .select_related("participant__game")
        .defer("participant__game__deck")
        .order_by("participant__game__ended_at", "participant__game")
    )
    restarts = Restart.objects.filter(user__in=updater.users).order_by("created_at", "pk")
    streams: list[Iterator[Result | Restart]] = [results.iterator(), restarts.iterator()]
    for each in heapq.merge(*streams, key=_moment):
        if isinstance(each, Result):
            updater.add_result(each)
        else:
            updater.add_restart(each)
    for change in RatingChange.objects.filter(user__in=updater.users).iterator():
        updater.add_rating_change(change)


def _moment(each: Result | Restart) -> Any:
    return each.game.ended_at if isinstance(each, Result) else each.created_at


def _replace(updater: StatisticsUpdater) -> None:
    # A deleted account has a row only while a running game needs its rating.
    Statistics.objects.filter(user__in=updater.users, user__is_active=True).delete()
    Standing.objects.filter(user__in=updater.users).delete()
    delete_club_records(updater.users)
    updater.save()
