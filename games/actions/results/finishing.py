from datetime import datetime

from games.actions.results.judging import judge
from games.actions.results.ratings import settle_ratings
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, Outcome, Score


def finish_game(game: Game, outcome: Outcome, now: datetime) -> list[Score]:
    """Store the result, in the transaction that holds the game's room. Returns the ranking."""
    game.resume(now)
    scores = judge(game)
    game.ended_at, game.outcome, game.player_count = now, outcome, len(scores)
    updater = StatisticsUpdater.lock(scores, game.mode)
    settle_ratings(game, scores, updater, now)
    for score in scores:
        score.is_personal_best = updater.add_score(score)
        score.save(update_fields=["rank", "find_ms", "insight", "verdict", "is_personal_best"])
    updater.save()
    game.save()
    return scores
