"""Judging a claim, whether its cards are picked or, in Memory, turned up one by one."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused, forbidden, invalid
from accounts.requests import rate_limits
from games.core.actions import claim_sql
from games.core.actions.changes import Change, making_move
from games.core.actions.due_times import schedule
from games.core.actions.games import finish_if_over
from games.core.actions.lineup import make_casual, review_stakes
from games.core.actions.refusals import cleared, not_playing, paused
from games.core.events import CardTurned, ClaimScored, RoomChanged
from games.core.metrics import CLAIM_SECONDS, CLAIMS
from games.core.queries.lost_claims import explain_lost_claim
from games.core.queries.rooms import present_seats
from games.core.queries.stakes import Stakes
from games.core.words import colours_of, why_illegal
from games.engine import Card, IllegalClaim, Miss, Table
from games.models import CasualReason, Move, Participant, UnrankedReason

# A connection that has silently stalled delivers its claims when it recovers.
STALE_AFTER_MS = 5000


def claim(
    *,
    code: str,
    by: User,
    cards: Sequence[Card],
    by_program: bool = False,
    arrived_at: datetime | None = None,
    sent_at: int | None = None,
) -> Move:
    """It is timed from `arrived_at`, however long it then waits for the room.

    `sent_at` is the client's estimate of the server's time, which can only get it refused.
    """
    arrived_at = arrived_at or timezone.now()
    try:
        with CLAIM_SECONDS.time():
            if sent_at is not None and sent_at < arrived_at.timestamp() * 1000 - STALE_AFTER_MS:
                raise Refused(
                    "stale_claim", _("Your connection was too slow, so those cards didn’t count.")
                )
            move = _claim(code, by, cards, by_program, arrived_at)
    except Refused as refusal:
        CLAIMS.labels(refusal.code).inc()
        raise
    CLAIMS.labels("scored").inc()
    return move


def _claim(
    code: str, by: User, cards: Sequence[Card], by_program: bool, arrived_at: datetime
) -> Move:
    rate_limits.CLAIMS.spend(by.pk)
    with making_move(code) as change:
        participant = require_participant(change, by)
        if participant.game.rules.twist.face_down:
            raise invalid("face_down", _("These cards lie face down. Turn them by place instead."))
        outcome: Move | Refused = not_playing()
        if change.room.is_playing:
            require_open_board(participant, arrived_at)
            outcome = judge_claim(change, participant, cards, arrived_at, by_program=by_program)
    if isinstance(outcome, Refused):
        # The room is free again by now, so a crowd of losers holds nobody up.
        raise explain_lost_claim(participant, cards, arrived_at, outcome) or outcome
    return outcome


def judge_claim(
    change: Change,
    participant: Participant,
    cards: Sequence[Card],
    arrived_at: datetime,
    *,
    by_program: bool = False,
) -> Move | Refused:
    """A refusal is returned, not raised, so that the transaction keeps a miss."""
    rules = participant.game.rules
    try:
        table = participant.board.table.claim(cards)
    except Miss as miss:
        _count_miss(participant, arrived_at)
        return invalid(miss.code, why_illegal(miss, rules, colours_of(participant.user)))
    except IllegalClaim as error:
        return invalid(error.code, why_illegal(error, rules))
    if by_program and not participant.is_program:
        mark_as_program(change, participant)
    move = _record(change, participant, cards, table, arrived_at)
    game = participant.game
    if table.is_over:
        if participant.has_cleared:
            participant.save(update_fields=["has_cleared"])
        finish_if_over(change, game, game.started_at + timedelta(milliseconds=move.ms))
    elif change.room.due_at and not game.format_rules.has_own_boards:
        schedule(change, present_seats(change.room))  # It may have spoiled a computer's plan.
    return move


def require_participant(change: Change, by: User) -> Participant:
    """The caller's part in the room's latest game, which may be over."""
    room = change.room
    participant = claim_sql.find_participant(room.game_id, by.pk)
    if participant and not participant.has_left:
        room.game = participant.game
        return participant
    if not room.is_playing:
        raise not_playing()
    raise forbidden("not_a_player", _("Only this game’s players can pick cards."))


def require_open_board(participant: Participant, at: datetime) -> None:
    game = participant.game
    if game.paused_at:
        raise paused()
    if game.is_out_of_time(at):
        raise Refused("not_playing", _("Time is up."))
    if participant.has_cleared:
        raise cleared()
    if (hand := participant.handicap) and hand.rest_ms and participant.points:
        ms = participant.last_move_ms + hand.rest_ms - game.ms_at(at)
        if ms > 0:
            seconds = math.ceil(ms / 1000)
            detail = _("Your handicap is a rest after each Set: %(seconds)d s to go.")
            raise Refused("resting", detail % {"seconds": seconds}, wait=timedelta(milliseconds=ms))
    if participant.locked_out_until and participant.locked_out_until > at:
        wait = participant.locked_out_until - at
        seconds = math.ceil(wait.total_seconds())
        detail = _("You have to wait after a wrong pick: %(seconds)d s to go.")
        raise Refused("locked_out", detail % {"seconds": seconds}, wait=wait)


def _count_miss(participant: Participant, at: datetime) -> None:
    participant.misses += 1
    if participant.game.has_lockout:
        participant.locked_out_until = at + settings.LOCKOUT
    participant.save(update_fields=["misses", "locked_out_until"])


def _record(
    change: Change, participant: Participant, cards: Sequence[Card], table: Table, at: datetime
) -> Move:
    board = participant.board
    move = Move(
        board=board,
        number=board.move_count + 1,
        participant=participant,
        cards=board.table.pick(cards),
        # Claims on two workers can be stored out of the order in which they arrived.
        ms=max(participant.game.ms_at(at), board.last_move_ms),
        cards_left=board.cards_left,
    )
    scored = ClaimScored(
        user_id=participant.user_id,
        points=participant.points + 1,
        number=move.number,
        cards=move.cards,
        ms=move.ms,
        board=table.board,
        previous=table.previous,
        found=sum(table.found, ()),
        cards_left=len(table.deck),
        has_cleared=participant.game.format_rules.has_own_boards and table.is_over,
    )
    scored.apply_to(participant)
    change.emit(scored)
    change.save_move(move)
    return move


def mark_as_program(change: Change, participant: Participant) -> None:
    """It unranks the whole game, unless they share neither a board nor a score."""
    game = participant.game
    if game.format_rules.has_own_boards and not game.has_teammates:
        _withdraw_from_rating(change, participant)
    else:
        _unrank_game(change, participant)
    participant.is_program = True
    participant.save(update_fields=["is_program"])


def _withdraw_from_rating(change: Change, participant: Participant) -> None:
    if not (participant.is_entrant and participant.game.is_rated):
        return
    if Stakes.of(change.room).rated:
        raise _rated_game()
    participant.is_entrant = False
    participant.save(update_fields=["is_entrant"])
    review_stakes(change)
    change.emit(RoomChanged())


def _unrank_game(change: Change, participant: Participant) -> None:
    if Stakes.of(change.room).rated:
        raise _rated_game()
    game = participant.game
    if game.has_chosen_deck:  # It is unranked already, and must go on saying why.
        return
    game.unranked_reason = UnrankedReason.PROGRAM
    game.save(update_fields=["unranked_reason"])
    make_casual(change, game, CasualReason.PROGRAM)


def _rated_game() -> Refused:
    return forbidden("rated_game", _("A program can’t join a rated game after the first move."))


class Turn(NamedTuple):
    place: int
    card: Card
    scored: bool = False
    miss: Refused | None = None


def turn(
    *,
    code: str,
    by: User,
    place: int,
    by_program: bool = False,
    arrived_at: datetime | None = None,
) -> Turn:
    """Turn a card up for this player alone. The last card of a group claims it."""
    rate_limits.CLAIMS.spend(by.pk)
    with making_move(code) as change:
        participant, at = require_participant(change, by), arrived_at or change.now
        board, rules = participant.board, participant.game.rules
        if not change.room.is_playing:
            raise not_playing()
        if not rules.twist.face_down:
            raise invalid("face_up", _("These cards are face up already. Claim them instead."))
        require_open_board(participant, at)
        if not 0 <= place < len(board.cards):
            raise invalid(
                "bad_place",
                _("A place is a number from 0 to %(last)d.") % {"last": len(board.cards) - 1},
            )

        # A wrong group stays up until now.
        up = participant.cards_up if len(participant.cards_up) < rules.pattern.size else ()
        if (card := board.cards[place]) in up:
            raise Refused("already_turned", _("You have turned that card already."))
        participant.turned, participant.turned_at_move = (*up, card), board.move_count
        participant.save(update_fields=["turned", "turned_at_move"])
        change.emit(CardTurned(by.pk, participant.turned))
        if len(participant.turned) < rules.pattern.size:
            return Turn(place, card)
        outcome = judge_claim(change, participant, participant.turned, at, by_program=by_program)
        if isinstance(outcome, Refused):
            return Turn(place, card, miss=outcome)
        return Turn(place, card, scored=True)
