"""Where a game's deck came from, and all that follows from that."""

from dataclasses import dataclass

from django.db import models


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
    tag: str = ""
    """Marks its games in lists."""
    title: str = ""
    rule: str = ""
    """These two stand in for the mode's."""


POLICIES = {
    Origin.SHUFFLE: OriginPolicy(is_known_deck=False),
    Origin.REPLAY: OriginPolicy(),
    Origin.CHALLENGE: OriginPolicy(has_own_table=True, tag="Challenge"),
    Origin.TOURNAMENT: OriginPolicy(is_known_deck=False, hides_boards=True, tag="Tournament"),
    Origin.DAILY: OriginPolicy(
        # It is a sixth of a game, with a leaderboard of its own.
        counts_in_statistics=False,
        is_sealed=True,
        has_own_table=True,
        tag="Daily",
        title="Daily puzzle",
        rule="These twelve cards hold six Sets. Find them all.",
    ),
}
