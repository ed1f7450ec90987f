"""Leaving a game, coming back to it, and what a host pays for cutting it short."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import forbidden
from games.actions.changes import Change
from games.events import GameBecameCasual
from games.models import CasualReason, Exit, Game, Move, Participant, Room
from games.models.participants import HOST_EXITS
from games.queries.stakes import Stakes


def step_out(game: Game, user_id: int, how: str) -> None:
    """Before the first move that is a withdrawal, which is free."""
    participant = game.participants.filter(user=user_id, has_left=False).first()
    if participant is None:
        return
    if participant.has_cleared and how != Exit.EXPELLED:  # They have played to their end.
        how = ""
    participant.has_left, participant.exit = True, participant.exit or how
    if _is_unplayed(game):
        participant.is_starter = False
        participant.is_entrant &= not game.is_rated
    participant.save(update_fields=["has_left", "exit", "is_starter", "is_entrant"])


def step_back_in(participant: Participant) -> None:
    participant.has_left = False
    if participant.exit not in HOST_EXITS:
        participant.exit = ""
    participant.save(update_fields=["has_left", "exit"])


def review_stakes(change: Change) -> None:
    """Until the first move, a withdrawal or a new owner can make a game casual."""
    game = change.room.game if change.room.is_playing else None
    if game and game.is_rated and _is_unplayed(game):
        entrant_ids = set(game.participants.filter(is_entrant=True).values_list("user", flat=True))
        if len(entrant_ids) < 2:
            make_casual(change, game, CasualReason.WITHDRAWAL)
        elif change.room.host_id not in entrant_ids:
            make_casual(change, game, CasualReason.HOST)


def _is_unplayed(game: Game) -> bool:
    return not Move.objects.filter(board__game=game).exists()


def make_casual(change: Change, game: Game, reason: str) -> None:
    if game.is_rated:
        game.casual_reason = reason
        game.save(update_fields=["casual_reason"])
        change.emit(GameBecameCasual(game.pk))


def require_not_rated(room: Room, moderator: User) -> None:
    """A moderator's powers must be no way to win."""
    if moderator.pk in Stakes.of(room).rated:
        raise forbidden("own_case", _("You are rated in this game, so finish it first."))


def charge_host(stakes: Stakes, host: User, how: Exit) -> None:
    """While a rival is still there, a rated host forfeits, and an unrated one is refused."""
    if not stakes.has_rivals(host.pk):
        return
    if host.pk not in stakes.rated:
        raise forbidden(
            "rated_game", _("This game is rated, and you aren’t rated in it. Let them finish.")
        )
    if (participant := stakes.rated[host.pk]).exit not in HOST_EXITS:
        participant.exit = how
        participant.save(update_fields=["exit"])
