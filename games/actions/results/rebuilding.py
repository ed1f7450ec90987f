from collections.abc import Collection

from django.db import transaction

from games.actions.results.statistics import StatisticsUpdater
from games.models import RatingChange, Score, Standing, Statistics


def rebuild_statistics(user_ids: Collection[int]) -> None:
    """Work these players' figures out again from their stored games and the ledger."""
    with transaction.atomic():
        updater = StatisticsUpdater(user_ids)
        Statistics.objects.filter(user__in=user_ids).delete()
        Standing.objects.filter(user__in=user_ids).delete()
        scores = (
            Score.objects.filter(user__in=user_ids, game__ended_at__isnull=False)
            .select_related("game")
            .defer("game__deck", "game__board", "game__previous")
            .order_by("game__ended_at", "game")
        )
        for score in scores.iterator():
            updater.add_score(score)
        for change in RatingChange.objects.filter(user__in=user_ids).iterator():
            updater.add_rating_change(change)
        updater.save()
