from dataclasses import replace

from accounts.preferences import Preferences
from games.engine import FEATURES, Feature


def features_for(user: object) -> tuple[Feature, ...]:
    """The engine's words, with the names of the colours that this person really sees."""
    colours = Preferences.of(user).colour_names
    return tuple(replace(f, values=colours) if f.name == "colour" else f for f in FEATURES)
