"""Changing what games.models.options declares."""

from typing import Any

from accounts.models import User
from accounts.refusals import Refused, invalid
from games.actions.changes import hosting
from games.actions.computers.plans import require_playable_by_computers
from games.actions.rooms.lineup import settle_lineup
from games.actions.rooms.refusals import require_unsealed
from games.events import OptionsChanged
from games.models.options import GAME_OPTIONS, OPTIONS


def configure_room(*, code: str, by: User, **options: Any) -> None:
    """Change the options that are given and not None, and leave the rest."""
    chosen = {name: value for name, value in options.items() if value is not None}
    with hosting(code, by) as change:
        room = change.room
        require_unsealed(room)
        if not room.is_between_games and chosen.keys() & GAME_OPTIONS:
            raise Refused("already_playing", "That can change when this game is over.")
        for name, value in chosen.items():
            setattr(room, name, clean_option(name, value))
        require_playable_by_computers(room)
        settle_lineup(change)
        change.emit(OptionsChanged())


def clean_option(name: str, value: Any) -> Any:
    """An option that has choices takes them in any case."""
    if not (choices := [key for key, _ in OPTIONS[name].flatchoices]):
        return value
    if (choice := value.strip().lower()) not in choices:
        raise invalid(f"bad_{name}", f"There is no such {name}. Try {', '.join(choices)}.")
    return choice
