"""What follows when a token first scores for someone. It must not be a way out of losing."""

from django.utils.translation import gettext as _

from accounts.refusals import Refused, forbidden
from games.actions.changes import Change
from games.actions.play.exits import make_casual, review_stakes
from games.events import SeatChanged
from games.models import CasualReason, Participant, UnrankedReason
from games.queries.stakes import Stakes


def mark_as_program(change: Change, participant: Participant) -> None:
    """It unranks the board that they play on, which may be everyone's."""
    if participant.game.format_rules.has_own_boards:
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
    change.emit(SeatChanged(participant.user_id))


def _unrank_game(change: Change, participant: Participant) -> None:
    if Stakes.of(change.room).rated:
        raise _rated_game()
    game = participant.game
    game.unranked_reason = UnrankedReason.PROGRAM
    game.save(update_fields=["unranked_reason"])
    make_casual(change, game, CasualReason.PROGRAM)


def _rated_game() -> Refused:
    return forbidden("rated_game", _("A program can’t join in once a rated game has had a move."))
