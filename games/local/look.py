"""The palettes, as data, so that a player can change theirs with no network."""

from dataclasses import replace

from accounts.preferences import PALETTE_NAMES, Preferences
from games.core import words
from games.core.rendering.cards import card_names
from games.local.data import clauses


def palettes_for(preferences: Preferences) -> dict[str, object]:
    """What each palette calls the colours. A custom one is offered only to someone who uses it."""
    return {
        palette: _names(replace(preferences, palette=palette).colour_names)
        for palette in dict.fromkeys([*PALETTE_NAMES, preferences.palette])
    }


def _names(colours: tuple[str, ...]) -> dict[str, object]:
    return {
        "letters": words.colour_letters(colours),
        "cards": card_names(colours)["cards"],
        "clauses": clauses(words.COLOUR, colours),
    }
