"""Where a game's deck came from, and all that follows from that."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.lazy_text import StrOrPromise


class Origin(models.TextChoices):
    SHUFFLE = "shuffle", "A fresh shuffle"
    DAILY = "daily", "The daily puzzle"
    REPLAY = "replay", "Another game’s deck"
    CHALLENGE = "challenge", "A challenge"
    TOURNAMENT = "tournament", "A tournament’s round"


@dataclass(frozen=True)
class OriginPolicy:
    counts_in_statistics: bool = True
    is_sealed: bool = False
    """Whether its room is for that one game, which nobody may watch."""
    is_known_deck: bool = True
    """Whether a restart deals the same cards again."""
    has_own_table: bool = False
    """Whether its players are compared on a page of its own, which is then the link to share."""
    hides_boards: bool = False
    """Whether only those who have finished may watch another's board."""
    tag: StrOrPromise = ""
    """Marks its games in lists."""
    title: StrOrPromise = ""
    rule: StrOrPromise = ""
    """These two stand in for the mode's."""


POLICIES = {
    Origin.SHUFFLE: OriginPolicy(is_known_deck=False),
    Origin.REPLAY: OriginPolicy(),
    Origin.CHALLENGE: OriginPolicy(
        has_own_table=True, tag=pgettext_lazy("kind of game", "Challenge")
    ),
    Origin.TOURNAMENT: OriginPolicy(
        is_known_deck=False, hides_boards=True, tag=pgettext_lazy("kind of game", "Tournament")
    ),
    Origin.DAILY: OriginPolicy(
        # It is a sixth of a game, with a leaderboard of its own.
        counts_in_statistics=False,
        is_sealed=True,
        has_own_table=True,
        tag=pgettext_lazy("kind of game", "Daily"),
        title=_("Daily puzzle"),
        rule=_("These twelve cards hold six Sets. Find them all."),
    ),
}
