"""Modes whose cards lie face down, where a claim is made by turning cards up."""

from typing import NamedTuple

from accounts import rate_limits
from accounts.models import User
from accounts.refusals import Refused, invalid
from games.actions.changes import changing_room
from games.actions.play.claims import judge_claim, not_playing, own_score, require_open_board
from games.engine import Card
from games.push.rooms import Part


class Turn(NamedTuple):
    place: int
    card: Card
    scored: bool = False
    miss: Refused | None = None


def turn(*, code: str, by: User, place: int, by_program: bool = False) -> Turn:
    """Turn a card up for this player alone. The last card of a group claims it."""
    rate_limits.CLAIMS.spend(by.pk)
    with changing_room(code) as change:
        score = own_score(change, by)
        game, size = score.game, score.game.rules.pattern.size
        if not change.room.is_playing:
            raise not_playing()
        if not game.rules.twist.face_down:
            raise invalid("face_up", "These cards are face up already. Claim them instead.")
        require_open_board(change, score)
        if not 0 <= place < len(game.board):
            raise invalid("bad_place", f"A place is a number from 0 to {len(game.board) - 1}.")

        # A wrong group stays up until now.
        up = score.cards_up if len(score.cards_up) < size else ()
        if (card := game.board[place]) in up:
            raise Refused("already_turned", "You have turned that card already.")
        score.turned, score.turned_at_move = (*up, card), game.move_count
        score.save(update_fields=["turned", "turned_at_move"])
        change.redraw(Part.TURNED)
        if len(score.turned) < size:
            return Turn(place, card)
        outcome = judge_claim(change, score, score.turned, by_program=by_program)
        return (
            Turn(place, card, miss=outcome)
            if isinstance(outcome, Refused)
            else Turn(place, card, True)
        )
