"""Ranks a game's players, and works out how fast each was."""

from collections.abc import Iterable, Sequence

from games.actions.results.fair_play import is_inhuman
from games.actions.results.insights import note_insights
from games.models import Game, Score, Verdict
from games.queries.room_state import moves_of, scores_of


def judge(game: Game) -> list[Score]:
    """The game's scores as they stand, best first, with what is worked out here unsaved."""
    scores = scores_of(game)
    for score, rank in zip(scores, places(scores), strict=True):
        score.rank, score.find_ms = rank, []

    by_id = {score.pk: score for score in scores}
    times: dict[int, list[int]] = {pk: [] for pk in by_id}
    last = 0
    for move in (moves := moves_of(game)):
        by_id[move.score_id].find_ms.append(max(move.ms - last, 0))
        times[move.score_id].append(last := move.ms)

    for score in scores:
        # A game with help is never ranked, so there is nothing for a moderator to decide.
        is_held = not game.help and is_inhuman(game.rules, times[score.pk])
        score.verdict = Verdict.HELD if is_held else Verdict.FAIR
    note_insights(game, scores, moves)
    return scores


def places(scores: Sequence[Score]) -> Iterable[int]:
    """For scores that are in order: 1, 2, 3 and so on, but those with no point share last."""
    last_place = sum(score.points > 0 for score in scores) + 1
    return (min(place, last_place) for place in range(1, len(scores) + 1))
