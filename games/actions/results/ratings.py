"""Rates games with openskill, and writes the changes to the ledger."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Sum
from openskill.models import PlackettLuce

from accounts.models import User
from games.actions.changes import Change
from games.actions.results.judging import judge
from games.actions.results.statistics import StatisticsUpdater
from games.models import Game, RatingChange, Result, Verdict
from games.models.statistics import START_RATING, START_UNCERTAINTY
from games.queries.games import participants_of

RATING_FIELDS = ("rated_place", "prior_mu", "prior_sigma", "rating_change")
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
    results = judge(game, participants_of(game))
    leader = next((result for result in results if result.participant.is_entrant), None)
    if leader and host not in (leader.user, results[0].user):
        updater = StatisticsUpdater.lock((result.participant for result in results), game.mode)
        settle_ratings(game, results, updater, change.now)
        Result.objects.bulk_create(
            Result(pk=result.pk, **{name: getattr(result, name) for name in RATING_FIELDS})
            for result in results
            if result.rated_place
        )
        updater.save()
    game.is_rating_settled = True
    game.save(update_fields=["is_rating_settled"])


def settle_ratings(
    game: Game, results: Sequence[Result], updater: StatisticsUpdater, now: datetime
) -> None:
    """Rate the game by these unsaved results, unless that has been decided already."""
    entrants = [result for result in results if result.participant.is_entrant]
    if game.is_rating_settled:
        _recall_early_rating(entrants)
        if any(map(_has_outdated_rating, entrants)):
            update_ledger(game, entrants, updater, now, is_correction=True)
    elif not game.unranked_reason and len(entrants) > 1:
        places = game.format_rules.ranks([result.participant.progress for result in entrants])
        for result, place in zip(entrants, places, strict=True):
            prior = updater.statistics(result.participant.user_id, game.mode)
            result.rated_place, result.prior_mu, result.prior_sigma = place, prior.mu, prior.sigma
        update_ledger(game, entrants, updater, now, is_correction=False)
    game.is_rating_settled = True


def _recall_early_rating(results: Sequence[Result]) -> None:
    stored = Result.objects.in_bulk([result.pk for result in results])
    for result in results:
        for name in RATING_FIELDS if result.pk in stored else ():
            setattr(result, name, getattr(stored[result.pk], name))


def _has_outdated_rating(result: Result) -> bool:
    """Whether the verdict has changed since a mid-game rating. Being held never undoes a loss."""
    if result.verdict == Verdict.HELD:
        return (result.rating_change or 0) > 0
    return bool(result.rated_place) and result.rating_change is None


def update_ledger(
    game: Game,
    results: Iterable[Result],
    updater: StatisticsUpdater,
    now: datetime,
    *,
    is_correction: bool,
) -> None:
    """Append whatever brings the ledger into line with these results, which the caller saves."""
    rated = [result for result in results if result.rated_place]
    due = shifts([result for result in rated if result.verdict == Verdict.FAIR])
    totals = (
        RatingChange.objects.filter(result__in=rated)
        .values("result")
        .annotate(Sum("mu"), Sum("sigma"), Sum("games"))
        .values_list("result", "mu__sum", "sigma__sum", "games__sum")
        .order_by()
    )
    applied = {pk: Shift(*total) for pk, *total in totals}
    lines = []
    for result in rated:
        wanted, had = due.get(result, Shift()), applied.get(result.pk, Shift())
        result.rating_change = wanted.mu if wanted.games else None
        mu, sigma, games = (a - b for a, b in zip(wanted, had, strict=True))
        if updater.counts(result.participant.user_id) and (games or round(mu, 6)):
            line = RatingChange(
                user_id=result.participant.user_id,
                mode=game.mode,
                result=result,
                mu=mu,
                sigma=sigma,
                games=int(games),
                is_correction=is_correction,
                created_at=now,
            )
            updater.add_rating_change(line)
            lines.append(line)
    RatingChange.objects.bulk_create(lines)


def shifts(results: Sequence[Result]) -> dict[Result, Shift]:
    """How each rating moves, given the results' rated places and priors."""
    if len({result.rated_place for result in results}) < 2:
        return {}
    # openskill mishandles ties, so those who share last place are rated in both orders.
    one_way, other_way = (
        _rate(sorted(lineup, key=lambda result: result.rated_place or 0))
        for lineup in (results, results[::-1])
    )
    return {
        result: Shift(
            mu=(one_way[result].mu + other_way[result].mu) / 2,
            sigma=(one_way[result].sigma + other_way[result].sigma) / 2,
            games=1,
        )
        for result in results
    }


def _rate(best_first: Sequence[Result]) -> dict[Result, Shift]:
    priors = [MODEL.rating(result.prior_mu, result.prior_sigma) for result in best_first]
    rated = MODEL.rate([[MODEL.rating(prior.mu, prior.sigma)] for prior in priors])
    return {
        result: Shift(after.mu - prior.mu, after.sigma - prior.sigma)
        for result, prior, [after] in zip(best_first, priors, rated, strict=True)
    }
