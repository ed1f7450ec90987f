from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from games.models import Game, Participant


def is_racing(participant: Participant | None) -> bool:
    return participant is not None and not (participant.has_left or participant.has_cleared)


def why_not_watch(game: Game, own: Participant | None) -> StrOrPromise:
    """Why someone with this part in a race, or none, can't see another's board, if they can't."""
    if is_racing(own):
        return _("Clear your own deck first.")
    if game.is_hiding_scores:
        return _("Boards can’t be watched while scores are hidden.")
    has_finished = own and own.has_cleared and not own.is_program
    if game.is_rated and not has_finished:
        return _("In a rated race, only people who have finished can watch a board.")
    if game.policy.hides_boards and not has_finished:
        return _("In a tournament, only people who have finished can watch a board.")
    return ""
