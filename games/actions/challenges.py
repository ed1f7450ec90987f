"""Playing a finished game's deck again."""

from accounts.models import User
from games.actions.rooms.lifecycle import play_known_deck
from games.models import Game, Origin, Room, UnrankedReason


def try_deck(*, by: User, game: Game, address: str) -> Room:
    """A deck that has an origin of its own keeps it, with that origin's secrecy."""
    again = Game(
        mode=game.mode,
        deck=game.deck,
        origin=Origin.REPLAY if game.origin == Origin.SHUFFLE else game.origin,
        puzzle_day=game.puzzle_day,
        unranked_reason=UnrankedReason.REPLAY,
    )
    return play_known_deck(again, by=by, address=address)
