"""Format 1 rated a game when its host interfered. Such a game may still be running."""

from collections.abc import Sequence
from datetime import datetime

from games.actions.results.ratings import update_ledger
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, Result, Verdict

RATING_FIELDS = ("rated_place", "prior_mu", "prior_sigma", "rating_change")


def keep_early_rating(
    game: Game, results: Sequence[Result], updater: StatisticsUpdater, now: datetime
) -> None:
    """Copy the stored rating onto these unsaved results, and correct it for their verdicts."""
    stored = Result.objects.in_bulk([result.pk for result in results])
    for result in results:
        for name in RATING_FIELDS if result.pk in stored else ():
            setattr(result, name, getattr(stored[result.pk], name))
    if any(map(_has_outdated_rating, results)):
        update_ledger(game, results, updater, now, is_correction=True)


def _has_outdated_rating(result: Result) -> bool:
    """Being held never undoes a loss."""
    if result.verdict == Verdict.HELD:
        return (result.rating_change or 0) > 0
    return bool(result.rated_place) and result.rating_change is None
