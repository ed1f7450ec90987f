from collections.abc import Collection

from django.db import transaction

from games.actions.results.statistics import StatisticsUpdater
from games.models import RatingChange, Result, Standing, Statistics


def rebuild_statistics(user_ids: Collection[int]) -> None:
    """Work these players' figures out again from their stored games and the ledger."""
    with transaction.atomic():
        updater = StatisticsUpdater(user_ids)
        # A deleted account has a row only while a running game needs its rating.
        Statistics.objects.filter(user__in=user_ids, user__is_active=True).delete()
        Standing.objects.filter(user__in=user_ids).delete()
        results = (
            Result.objects.filter(participant__user__in=user_ids, rank__isnull=False)
            .select_related("participant__game")
            .defer("participant__game__deck")
            .order_by("participant__game__ended_at", "participant__game")
        )
        for result in results.iterator():
            updater.add_result(result)
        for change in RatingChange.objects.filter(user__in=user_ids).iterator():
            updater.add_rating_change(change)
        updater.save()
