"""Starting the game that is offered to someone who waits for an opponent."""

from accounts.models import User
from accounts.pupils import require_not_pupil
from games.core.actions.computers import play_the_computer
from games.core.actions.rooms import clean_option, play_known_deck, play_solo
from games.engine import MODES
from games.friends.recordings.queries import choose_level, choose_recording
from games.models import Move, Origin, Room


def play_while_waiting(*, by: User, mode: str, address: str) -> Room:
    """A race against a recording. With none it is a computer, or solo where no computer plays.

    The race copies the deck and the times, and holds nothing that says whose they were. So
    nothing needs undoing if that person later deletes their account or is blocked.
    """
    require_not_pupil(by)
    rules = MODES[clean_option("mode", mode)]
    if recorded := choose_recording(by, rules):
        race = recorded.with_same_deck()
        race.origin = Origin.RECORDING
        moves = Move.objects.filter(board__game=recorded)
        race.recording = list(moves.values_list("ms", flat=True))
        return play_known_deck(race, by=by, address=address)
    if rules.twist.face_down:
        return play_solo(by=by, mode=rules.key, address=address)
    return play_the_computer(by=by, mode=rules.key, level=choose_level(by, rules), address=address)
