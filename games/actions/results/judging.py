"""Ranks a game's players, and works out how fast each was."""

from collections import defaultdict

from games.actions.results.fair_play import is_inhuman
from games.actions.results.insights import note_insights
from games.models import Game, Move, Participant, Result, Verdict


def judge(game: Game, participants: list[Participant]) -> list[Result]:
    """Unsaved results for these participants, who are best first."""
    ranks = game.format_rules.ranks([participant.progress for participant in participants])
    results = [
        Result(participant=p, rank=rank) for p, rank in zip(participants, ranks, strict=True)
    ]
    by_participant = {result.pk: result for result in results}
    times: defaultdict[int, list[int]] = defaultdict(list)
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    for move in Move.objects.filter(board__in={p.board_id for p in participants}):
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
    for board in {participant.board for participant in participants}:
        note_insights(board, moves[board.pk], results)
    return results
