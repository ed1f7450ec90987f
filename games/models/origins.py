"""Where a game's deck came from, and all that follows from that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse

if TYPE_CHECKING:
    from games.models.games import Game


class Origin(models.TextChoices):
    SHUFFLE = "shuffle", "A fresh shuffle"
    DAILY = "daily", "The daily puzzle"
    REPLAY = "replay", "Another game’s deck"


@dataclass(frozen=True)
class OriginPolicy:
    counts_in_statistics: bool = True
    is_sealed: bool = False
    """Whether its room is for that one game, which nobody may watch."""
    tag: str = ""
    """Marks its games in lists."""
    title: str = ""
    rule: str = ""
    """These two stand in for the mode's."""
    cleared: str = "Deck cleared!"
    """Greets someone who finishes it alone."""
    page: Callable[["Game"], str] = lambda game: ""
    """The address at which a player sees how they did."""


def _day_page(game: "Game") -> str:
    return reverse("daily", query={"day": str(game.puzzle_day), "game": game.slug})


POLICIES = {
    Origin.SHUFFLE: OriginPolicy(),
    Origin.REPLAY: OriginPolicy(),
    Origin.DAILY: OriginPolicy(
        # It is a sixth of a game, with a leaderboard of its own.
        counts_in_statistics=False,
        is_sealed=True,
        tag="Daily",
        title="Daily puzzle",
        rule="These twelve cards hold six Sets. Find them all.",
        cleared="Solved!",
        page=_day_page,
    ),
}
