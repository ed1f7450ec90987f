"""What a finished game leads to: ranks, verdicts, ratings and statistics."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from statistics import fmean, pstdev

from games.core.actions.insights import note_insights
from games.core.actions.ratings import rate_game
from games.core.actions.statistics import StatisticsUpdater, delete_statistics
from games.core.signals import game_finished
from games.engine import Mode
from games.engine.formats import Side
from games.models import Game, Move, Outcome, Participant, Result, Verdict
from games.models.teams import score_teams

JUDGED_FIELDS = (
    *("rank", "verdict", "find_ms", "insight"),
    *("is_personal_best", "best_before_ms", "best_before_sets"),
)

# What tells a script's pace from a person's. docs/records.md gives the rule and its margins.
MIN_FINDS = 5
MIN_AVERAGE_MS = 1000
SMALL_DECK = 27
MIN_AVERAGE_MS_SMALL_DECK = 600
# The least time in which so many finds in a row can be made.
MIN_RUN_MS = {5: 1000, 10: 4000}
MIN_FINDS_FOR_SPREAD = 20
# The standard deviation of the times between finds, as a share of their mean.
MIN_SPREAD = 0.21


def store_results(
    game: Game, participants: list[Participant], outcome: Outcome, now: datetime
) -> list[Result]:
    """In the transaction that holds the game's room. Returns the results, best first."""
    game.resume(now)
    results = judge(game, sides := game.sides(participants))
    game.ended_at, game.outcome, game.player_count = now, outcome, len(results)
    game.team_results = score_teams(sides, game.teams) or None
    updater = StatisticsUpdater.lock(participants, game.mode)
    if game.is_rated:
        rate_game(game, results, updater, now)
    for result in results:
        updater.note_best_before(result)
        result.is_personal_best = updater.add_result(result)
    # A game that format 1 rated before its end has rows already, which keep their ratings.
    Result.objects.bulk_create(
        results, update_conflicts=True, unique_fields=["participant"], update_fields=JUDGED_FIELDS
    )
    updater.save()
    clock = ("started_at", "paused_at", "ended_at")
    game.save(update_fields=[*clock, "outcome", "player_count", "team_results"])
    counted = [result for result in results if updater.counts_result(result)]
    game_finished.send(Game, game=game, results=results, counted=counted)
    for user in updater.users.values():
        if not user.is_active:
            delete_statistics(user)
    return results


def judge(game: Game, sides: list[Side[Participant]]) -> list[Result]:
    """Unsaved results, best first. Each player has the rank of their side."""
    results = [Result(participant=each, rank=side.rank) for side in sides for each in side.members]
    boards = {result.participant.board for result in results}
    by_participant = {result.pk: result for result in results}
    times: defaultdict[int, list[int]] = defaultdict(list)
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    for move in Move.objects.filter(board__in=boards):
        earlier = moves[move.board_id]
        result = by_participant[move.participant_id]
        joined_ms = result.participant.joined_ms
        took = move.ms - max(earlier[-1].ms if earlier else 0, joined_ms)
        result.find_ms.append(max(took, 0))
        times[move.participant_id].append(move.ms - joined_ms)
        earlier.append(move)
    for result in results:
        # In a game that is never ranked, there is nothing for a moderator to decide.
        is_ranked = not (game.unranked_reason or game.is_in_class or result.participant.is_program)
        if is_ranked and is_inhuman(game.rules, times[result.pk]):
            result.verdict = Verdict.HELD
    for board in boards:
        note_insights(board, moves[board.pk], results)
    return results


def is_inhuman(mode: Mode, times: Sequence[int]) -> bool:
    """`times` is what the clock showed at each of one player's moves.

    Single finds prove nothing, since people line up their next claim while making this one.
    """
    return _is_too_fast(mode, times) or _is_too_even(times)


def _is_too_fast(mode: Mode, times: Sequence[int]) -> bool:
    if len(times) < MIN_FINDS:
        return False
    floor = MIN_AVERAGE_MS_SMALL_DECK if len(mode.deck) <= SMALL_DECK else MIN_AVERAGE_MS
    return times[-1] / len(times) < floor or any(
        end - start < least
        for length, least in MIN_RUN_MS.items()
        for start, end in zip(times, times[length:], strict=False)
    )


def _is_too_even(times: Sequence[int]) -> bool:
    """The first find and the slowest other one are left out, or one pause would hide a script."""
    if len(times) < MIN_FINDS_FOR_SPREAD:
        return False
    gaps = sorted(end - start for start, end in pairwise(times))[:-1]
    return pstdev(gaps) < MIN_SPREAD * fmean(gaps)
