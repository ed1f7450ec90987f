from datetime import datetime

from games.actions.results.judging import judge
from games.actions.results.ratings import settle_ratings
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, Outcome, Result

DECIDED = [field.name for field in Result._meta.concrete_fields if not field.primary_key]


def finish_game(game: Game, outcome: Outcome, now: datetime) -> list[Result]:
    """Store the results, in the transaction that holds the game's room. Returns them best first."""
    game.resume(now)
    results = judge(game)
    game.ended_at, game.outcome, game.player_count = now, outcome, len(results)
    updater = StatisticsUpdater.lock((result.participant for result in results), game.mode)
    settle_ratings(game, results, updater, now)
    for result in results:
        result.is_personal_best = updater.add_result(result)
    # A game that was rated early has rows already.
    Result.objects.bulk_create(
        results, update_conflicts=True, unique_fields=["participant"], update_fields=DECIDED
    )
    updater.save()
    game.save()
    return results
