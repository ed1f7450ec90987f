"""Judging a claim: the hot path."""

import math
from collections.abc import Iterable

from django.conf import settings

from accounts import rate_limits
from accounts.models import User
from accounts.refusals import Refused, forbidden, invalid
from games.actions.changes import Change, changing_room
from games.actions.computer_plans import plan_computer_moves
from games.actions.play.games import stop_playing
from games.actions.play.lost_claims import RACE_MS, explain, lost_race
from games.engine import Card, IllegalClaim, Miss, Table
from games.metrics import CLAIM_SECONDS, CLAIMS
from games.models import Help, Move, Outcome, Score
from games.queries.words import features_for

# Until this many moves are made, nobody is far enough behind to gain by unrating the game.
OPENING_MOVES = 5


def claim(*, code: str, by: User, cards: Iterable[Card], by_program: bool = False) -> Move:
    try:
        with CLAIM_SECONDS.time():
            move = _claim(code, by, cards, by_program)
    except Refused as refusal:
        CLAIMS.labels(refusal.code).inc()
        raise
    CLAIMS.labels("scored").inc()
    return move


def _claim(code: str, by: User, cards: Iterable[Card], by_program: bool) -> Move:
    rate_limits.CLAIMS.spend(by.pk)
    with changing_room(code) as change:
        score = own_score(change, by)
        if score.game.rules.twist.face_down:
            raise invalid("face_down", "These cards lie face down. Turn them by place instead.")
        if not change.room.is_playing:
            raise lost_race(change, score, cards, within_ms=RACE_MS) or not_playing()
        require_open_board(change, score)
        outcome = judge_claim(change, score, cards, by_program=by_program)
    if isinstance(outcome, Refused):
        raise outcome
    return outcome


def judge_claim(
    change: Change, score: Score, cards: Iterable[Card], *, by_program: bool = False
) -> Move | Refused:
    """A miss is returned, not raised, so that the transaction keeps it."""
    try:
        table = score.game.table.claim(cards, features_for(score.user))
    except Miss as miss:
        _count_miss(change, score)
        return invalid(miss.code, str(miss))
    except IllegalClaim as error:
        raise explain(change, score, cards, error) from None
    if by_program and score.game.help != Help.PROGRAM:
        _mark_as_programs(score)
    return _record(change, score, cards, table)


def own_score(change: Change, by: User) -> Score:
    """The caller's score in the room's latest game, with that game and the caller as stored."""
    room = change.room
    for score in Score.objects.select_related("game", "user").filter(
        game=room.game_id, user=by.pk, has_left=False
    ):
        room.game = score.game
        return score
    if not room.is_playing:
        raise not_playing()
    raise forbidden("not_a_player", "Only this game’s players can claim cards.")


def require_open_board(change: Change, score: Score) -> None:
    if score.game.paused_at:
        raise paused()
    if score.locked_out_until and score.locked_out_until > change.now:
        seconds = math.ceil((score.locked_out_until - change.now).total_seconds())
        raise Refused("locked_out", f"After a wrong claim you wait. {seconds} s to go.")


def _mark_as_programs(score: Score) -> None:
    """That unrates the game, which must not be a way out of losing it."""
    game = score.game
    at_stake = (
        not game.help
        and score.is_entrant
        and game.move_count >= OPENING_MOVES
        and not game.is_rating_settled
    )
    if at_stake and game.scores.filter(is_entrant=True, points__gt=score.points).exists():
        raise forbidden("rated_game", "A program can’t take over a rated game from behind.")
    game.help = Help.PROGRAM
    game.save(update_fields=["help"])


def _count_miss(change: Change, score: Score) -> None:
    score.misses += 1
    if change.room.has_lockout:
        score.locked_out_until = change.now + settings.LOCKOUT
    score.save(update_fields=["misses", "locked_out_until"])


def _record(change: Change, score: Score, cards: Iterable[Card], table: Table) -> Move:
    game = score.game
    taken = game.table.pick(cards)
    game.table = table
    game.move_count += 1
    game.save(update_fields=["board", "previous", "found", "cards_left", "move_count"])
    score.points += 1
    score.last_move = game.move_count
    score.save(update_fields=["points", "last_move"])
    change.move = Move(
        game=game, number=game.move_count, score=score, cards=taken, ms=game.ms_at(change.now)
    )
    change.move.save()
    if table.is_over:
        stop_playing(change, Outcome.COMPLETED)
    elif change.room.moves_at:
        plan_computer_moves(change)
    return change.move


def not_playing() -> Refused:
    return Refused("not_playing", "No game is being played right now.")


def paused() -> Refused:
    return Refused("paused", "The game is paused.")
