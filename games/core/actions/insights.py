"""Notes which kinds of Set a player took, against the kinds that were there to take."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine import Cards, Table
from games.engine.cards import differing_features
from games.models import Board, Move, Result, UnrankedReason

LEFT_OUT = (
    UnrankedReason.PRACTICE,
    UnrankedReason.PROGRAM,
    UnrankedReason.REPLAY,
    UnrankedReason.DECK,
)
# There are eight kinds of Set: by how many features differ (1 to 4), then by each that does.
KINDS = 8
MODE = "normal"


class Sighting(NamedTuple):
    """One move: the kinds that its Set was of, and each kind's share of the board's Sets."""

    taken: tuple[int, ...]
    on_offer: list[float]


def note_insights(board: Board, moves: Sequence[Move], results: Iterable[Result]) -> None:
    """Hints, known decks and programs say nothing about a person's eye."""
    if board.game.mode != MODE or board.game.unranked_reason in LEFT_OUT:
        return
    claims = [move.cards for move in moves]
    seen = list(map(sighting, board.replay(claims), claims))
    for result in results:
        participant = result.participant
        if participant.board_id == board.pk and not (participant.is_program or participant.hand):
            own = (
                s for s, move in zip(seen, moves, strict=True) if move.participant_id == result.pk
            )
            result.insight = summarise(own, result.find_ms)


def sighting(table: Table, taken: Cards) -> Sighting:
    claims = table.valid_claims()
    on_offer = [0.0] * KINDS
    for cards in claims:
        for kind in kinds_of(cards):
            on_offer[kind] += 1 / len(claims)
    return Sighting(kinds_of(taken), on_offer)


def summarise(sightings: Iterable[Sighting], find_ms: Sequence[int]) -> dict[str, Any]:
    """For each kind: finds, the finds that chance would give in thousandths, and total time."""
    found, offered, ms = [0] * KINDS, [0] * KINDS, [0] * KINDS
    for seen, took in zip(sightings, find_ms, strict=True):
        offered = [
            total + round(1000 * share) for total, share in zip(offered, seen.on_offer, strict=True)
        ]
        for kind in seen.taken:
            found[kind] += 1
            ms[kind] += took
    return {"found": found, "offered": offered, "ms": ms} if find_ms else {}


def combine(total: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """Either may be empty. A result from format 1 or 2 has a further key, which is left behind."""
    if not (parts := [part for part in (total, more) if part]):
        return {}
    return {
        key: list(map(sum, zip(*(part[key] for part in parts), strict=True)))
        for key in ("found", "offered", "ms")
    }


@lru_cache(maxsize=8192)
def kinds_of(cards: Cards) -> tuple[int, ...]:
    """A Set is of several kinds. The first is one less than the number of features that differ."""
    features = differing_features(cards)
    return len(features) - 1, *(4 + feature for feature in features)
