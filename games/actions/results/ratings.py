"""Rates games with openskill, and writes the changes to the ledger."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Sum
from openskill.models import PlackettLuce

from accounts.models import User
from games.actions.changes import Change
from games.actions.results.judging import judge, places
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, RatingChange, Score, Verdict
from games.models.statistics import START_RATING, START_UNCERTAINTY

MODEL = PlackettLuce(
    mu=START_RATING,
    sigma=START_UNCERTAINTY,
    beta=START_UNCERTAINTY / 2,
    tau=START_UNCERTAINTY / 50,
)


class Shift(NamedTuple):
    mu: float = 0
    sigma: float = 0
    games: int = 0


def settle_on_interference(change: Change, host: User) -> None:
    """The host is ending the game or removing a player, which must never pay.

    The game is rated now, as it stands, unless the host leads it or its rated players.
    """
    game = change.room.game
    if game is None or not change.room.is_playing or game.is_rating_settled:
        return
    scores = judge(game)
    leader = next((score for score in scores if score.is_entrant), None)
    if leader and host.pk not in (leader.user_id, scores[0].user_id):
        updater = StatisticsUpdater.lock(scores, game.mode)
        settle_ratings(game, scores, updater, change.now)
        updater.save()
    game.is_rating_settled = True
    game.save(update_fields=["is_rating_settled"])


def settle_ratings(
    game: Game, scores: Sequence[Score], updater: StatisticsUpdater, now: datetime
) -> None:
    """Rate the game by these scores, unless that has been decided already."""
    entrants = [score for score in scores if score.is_entrant]
    if not (game.is_rating_settled or game.help) and len(entrants) > 1:
        for score, place in zip(entrants, places(entrants), strict=True):
            prior = updater.statistics(score.user_id, game.mode)
            score.rated_place, score.prior_mu, score.prior_sigma = place, prior.mu, prior.sigma
            score.save(update_fields=["rated_place", "prior_mu", "prior_sigma"])
        update_ledger(game, entrants, updater, now, is_correction=False)
    elif any(map(_has_outdated_rating, entrants)):
        update_ledger(game, entrants, updater, now, is_correction=True)
    game.is_rating_settled = True


def _has_outdated_rating(score: Score) -> bool:
    """Whether the verdict has changed since a mid-game rating. Being held never undoes a loss."""
    if score.verdict == Verdict.HELD:
        return (score.rating_change or 0) > 0
    return bool(score.rated_place) and score.rating_change is None


def update_ledger(
    game: Game,
    scores: Sequence[Score],
    updater: StatisticsUpdater,
    now: datetime,
    *,
    is_correction: bool,
) -> None:
    """Append whatever brings the ledger into line with the verdicts on these scores."""
    rated = [score for score in scores if score.rated_place]
    due = shifts([score for score in rated if score.verdict == Verdict.FAIR])
    totals = (
        RatingChange.objects.filter(score__in=rated)
        .values("score")
        .annotate(Sum("mu"), Sum("sigma"), Sum("games"))
        .values_list("score", "mu__sum", "sigma__sum", "games__sum")
        .order_by()
    )
    applied = {pk: Shift(*total) for pk, *total in totals}

    lines = []
    for score in rated:
        wanted, had = due.get(score, Shift()), applied.get(score.pk, Shift())
        score.rating_change = wanted.mu if wanted.games else None
        score.save(update_fields=["rating_change"])
        mu, sigma, games = (a - b for a, b in zip(wanted, had, strict=True))
        if updater.counts(score.user_id) and (games or round(mu, 6)):
            line = RatingChange(user_id=score.user_id, mode=game.mode, score=score, created_at=now)
            line.mu, line.sigma, line.games, line.is_correction = (
                mu,
                sigma,
                int(games),
                is_correction,
            )
            updater.add_rating_change(line)
            lines.append(line)
    RatingChange.objects.bulk_create(lines)


def shifts(scores: Sequence[Score]) -> dict[Score, Shift]:
    """How each rating moves, given the scores' rated places and priors."""
    if len({score.rated_place for score in scores}) < 2:
        return {}
    # openskill mishandles ties, so those who share last place are rated in both orders.
    one_way, other_way = (
        _rate(sorted(lineup, key=lambda score: score.rated_place or 0))
        for lineup in (scores, scores[::-1])
    )
    return {
        score: Shift(
            mu=(one_way[score].mu + other_way[score].mu) / 2,
            sigma=(one_way[score].sigma + other_way[score].sigma) / 2,
            games=1,
        )
        for score in scores
    }


def _rate(best_first: Sequence[Score]) -> dict[Score, Shift]:
    priors = [MODEL.rating(score.prior_mu, score.prior_sigma) for score in best_first]
    results = MODEL.rate([[MODEL.rating(prior.mu, prior.sigma)] for prior in priors])
    return {
        score: Shift(after.mu - prior.mu, after.sigma - prior.sigma)
        for score, prior, [after] in zip(best_first, priors, results, strict=True)
    }
