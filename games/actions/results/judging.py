"""Ranks a game's players, and works out how fast each was."""

from collections.abc import Iterable, Sequence

from games.actions.results.fair_play import is_inhuman
from games.models import Game, Score, Verdict


def judge(game: Game) -> list[Score]:
    """The game's scores as they stand, best first, with ranks, times and verdicts unsaved."""
    scores = sorted(game.scores.order_by("pk"), key=lambda score: score.order)
    for score, rank in zip(scores, places(scores), strict=True):
        score.rank, score.find_ms = rank, []

    by_id = {score.pk: score for score in scores}
    times: dict[int, list[int]] = {pk: [] for pk in by_id}
    last = 0
    for score_id, ms in game.moves.values_list("score", "ms"):
        by_id[score_id].find_ms.append(max(ms - last, 0))
        times[score_id].append(last := ms)

    for score in scores:
        # A game with help is never ranked, so there is nothing for a moderator to decide.
        is_held = not game.help and is_inhuman(game.rules, times[score.pk])
        score.verdict = Verdict.HELD if is_held else Verdict.FAIR
    return scores


def places(scores: Sequence[Score]) -> Iterable[int]:
    """For scores that are in order: 1, 2, 3 and so on, but those with no point share last."""
    last_place = sum(score.points > 0 for score in scores) + 1
    return (min(place, last_place) for place in range(1, len(scores) + 1))
