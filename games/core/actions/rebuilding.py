"""Works players' figures out again from their stored games and the ledger.

Reading the games is the slow part, so a long history is read with no lock held.
"""

import heapq
from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any, Protocol, cast

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.locks import lock_users
from accounts.models import User
from games.core.actions.locks import batches_of_keys, pause_after
from games.core.actions.statistics import StatisticsUpdater
from games.core.signals import rebuild_started
from games.models import (
    Participant,
    PendingRebuild,
    RatingChange,
    Restart,
    Result,
    Standing,
    Statistics,
)

PLAYERS_A_BATCH = 4
# So many games and restarts take about as long to read as a game takes to end.
SHORT_HISTORY = 50
# How long whoever has begun a pending rebuild is left alone with it.
TAKEN_OVER_AFTER = timedelta(seconds=15)


class Tally(Protocol):
    """A feature's own figures, which are rebuilt together with the statistics."""

    def add(self, result: Result, user: User, *, is_counted: bool) -> None:
        """Takes each result, oldest first, and whether the statistics count it. Writes nothing."""

    def replace(self, user_ids: Collection[int]) -> None:
        """Stores the new figures in place of the old. The players are locked."""


@transaction.atomic
def rebuild_statistics(user_ids: Collection[int]) -> None:
    """As part of the caller's transaction, or for a long history straight after its commit."""
    people = lock_users(User.objects.people().filter(pk__in=user_ids).values_list("pk", flat=True))
    short = set(filter(_has_short_history, people))
    _Rebuild(short).finish()
    for user_id in people - short:
        PendingRebuild.objects.create(user_id=user_id, due_at=timezone.now() + TAKEN_OVER_AFTER)
    if people - short:
        transaction.on_commit(lambda: _finish_pending(people - short), robust=True)


def finish_pending_rebuilds() -> None:
    """Those that a worker left undone, as when it died. Any number of workers may call this."""
    for pending in PendingRebuild.objects.filter(due_at__lte=timezone.now()):
        untaken = PendingRebuild.objects.filter(pk=pending.pk, due_at=pending.due_at)
        if untaken.update(due_at=timezone.now() + TAKEN_OVER_AFTER):
            _finish_pending([pending.user_id])


def rebuild_all_statistics() -> None:
    """Beside a live site."""
    for user_ids in batches_of_keys(User.objects.all(), PLAYERS_A_BATCH):
        while not _rebuild_if_undisturbed(user_ids):
            pass


def _has_short_history(user_id: int) -> bool:
    tables = Participant.objects, Restart.objects
    counts = (rows.filter(user=user_id)[: SHORT_HISTORY + 1].count() for rows in tables)
    return sum(counts) <= SHORT_HISTORY


def _finish_pending(user_ids: Collection[int]) -> None:
    while PendingRebuild.objects.filter(user__in=user_ids).exists():
        _rebuild_if_undisturbed(user_ids)


def _rebuild_if_undisturbed(user_ids: Collection[int]) -> bool:
    """New games don't disturb it. Only a change to what it has already read does."""
    with transaction.atomic():
        rebuild = _Rebuild(user_ids)
        before = _fingerprint(rebuild.user_ids)
    rebuild.read_history()
    with pause_after(), transaction.atomic():
        lock_users(rebuild.user_ids)
        if is_undisturbed := _fingerprint(rebuild.user_ids) == before:
            rebuild.finish()
    return is_undisturbed


def _fingerprint(user_ids: Collection[int]) -> object:
    """A ruling or a merge replaces a player's figures, or else adds a pending rebuild."""
    return (
        set(User.objects.filter(pk__in=user_ids).values_list("pk", "is_active", "is_guest")),
        set(Statistics.objects.filter(user__in=user_ids).values_list("pk")),
        set(PendingRebuild.objects.filter(user__in=user_ids).values_list("pk")),
    )


class _Rebuild:
    """Some players' figures, from nothing. Making one locks the players."""

    def __init__(self, user_ids: Collection[int]) -> None:
        self._updater = StatisticsUpdater(user_ids)
        self.user_ids = list(self._updater.users)
        self._tallies = [cast("Tally", tally) for _, tally in rebuild_started.send(Statistics)]
        self._read_results: set[int] = set()
        self._last_restart = self._last_change = 0

    def read_history(self) -> None:
        self._read(Q(participant__user__in=self.user_ids))

    def finish(self) -> None:
        """Adds whatever hasn't been read, and replaces the stored figures. They must be locked."""
        played = Participant.objects.filter(user__in=self.user_ids).values_list("pk", flat=True)
        self._read(Q(pk__in=set(played) - self._read_results))
        # A deleted account has a row only while a running game needs its rating.
        Statistics.objects.filter(user__in=self.user_ids, user__is_active=True).delete()
        Standing.objects.filter(user__in=self.user_ids).delete()
        PendingRebuild.objects.filter(user__in=self.user_ids).delete()
        self._updater.save()
        for tally in self._tallies:
            tally.replace(self.user_ids)

    def _read(self, which_results: Q) -> None:
        results = (
            Result.objects.filter(which_results, participant__game__ended_at__isnull=False)
            .select_related("participant__game")
            .defer("participant__game__deck")
            .order_by("participant__game__ended_at", "participant__game")
        )
        restarts = Restart.objects.filter(user__in=self.user_ids, pk__gt=self._last_restart)
        streams: list[Iterator[Result | Restart]] = [
            results.iterator(),
            restarts.order_by("created_at", "pk").iterator(),
        ]
        for each in heapq.merge(*streams, key=_moment):
            if isinstance(each, Result):
                self._add_result(each)
            else:
                self._updater.add_restart(each)
                self._last_restart = max(self._last_restart, each.pk)
        changes = RatingChange.objects.filter(user__in=self.user_ids, pk__gt=self._last_change)
        for change in changes.iterator():
            self._updater.add_rating_change(change)
            self._last_change = change.pk

    def _add_result(self, result: Result) -> None:
        self._read_results.add(result.pk)
        self._updater.add_result(result)
        user = self._updater.users[result.participant.user_id]
        for tally in self._tallies:
            tally.add(result, user, is_counted=self._updater.counts_result(result))


def _moment(each: Result | Restart) -> Any:
    return each.game.ended_at if isinstance(each, Result) else each.created_at
