from datetime import datetime

from games.actions.results.judging import judge
from games.actions.results.ratings import settle_ratings
from games.actions.results.saving import save_all
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, Outcome, Participant, Result


def store_results(
    game: Game, participants: list[Participant], outcome: Outcome, now: datetime
) -> list[Result]:
    """In the transaction that holds the game's room. Returns the results, best first."""
    game.resume(now)
    results = judge(game, participants)
    game.ended_at, game.outcome, game.player_count = now, outcome, len(results)
    updater = StatisticsUpdater.lock(participants, game.mode)
    settle_ratings(game, results, updater, now)
    for result in results:
        result.is_personal_best = updater.add_result(result)
    save_all(results)  # A game that was rated early has rows already.
    updater.save()
    game.save(
        update_fields=[
            "ended_at",
            "outcome",
            "player_count",
            "started_at",
            "paused_at",
            "is_rating_settled",
        ]
    )
    return results
