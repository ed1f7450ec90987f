"""Tells the loser of a race who was first, and by how much."""

from collections.abc import Iterable
from contextlib import suppress

from accounts.refusals import Refused, invalid
from games.actions.changes import Change
from games.engine import Card, IllegalClaim, MalformedClaim, NotOnBoard
from games.models import Game, Move, Score
from games.queries.room_state import moves_of

# A claim that a move spoiled longer ago than this was no race.
RACE_MS = 3000


def explain(change: Change, score: Score, cards: Iterable[Card], error: IllegalClaim) -> Refused:
    if isinstance(error, MalformedClaim):
        return invalid(error.code, str(error))
    within_ms = None if isinstance(error, NotOnBoard) else RACE_MS
    return lost_race(change, score, cards, within_ms) or invalid(error.code, str(error))


def lost_race(
    change: Change, score: Score, cards: Iterable[Card], within_ms: int | None
) -> Refused | None:
    move = _overtaking_move(score.game, cards)
    if move is None:
        return None
    gap = max(score.game.ms_at(change.now) - move.ms, 1)
    if within_ms and gap > within_ms:
        return None
    if move.score_id == score.pk:
        return Refused("already_taken", "You have already taken one of those cards.")
    winner = "Someone" if change.room.is_hiding_scores else move.score.user
    return Refused("already_taken", f"{winner} was first, by {gap:,} ms.")


def _overtaking_move(game: Game, cards: Iterable[Card]) -> Move | None:
    """The move that ended the last position in which these cards could be picked together."""
    moves = moves_of(game)
    for move, table in reversed(list(zip(moves, game.replay(moves), strict=False))):
        with suppress(IllegalClaim):
            table.pick(cards)
            return move
    return None
