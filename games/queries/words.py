from dataclasses import replace
from functools import lru_cache

from accounts.preferences import Preferences
from games.engine import FEATURES, Feature


def features_for(user: object) -> tuple[Feature, ...]:
    """The engine's words, with the names of the colours that this person really sees."""
    return _with_colours(Preferences.of(user).colour_names)


@lru_cache
def _with_colours(colours: tuple[str, ...]) -> tuple[Feature, ...]:
    return tuple(replace(f, values=colours) if f.name == "colour" else f for f in FEATURES)
