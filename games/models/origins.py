"""Where a game's deck came from, and all that follows from that."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.lazy_text import StrOrPromise
from accounts.models import User

if TYPE_CHECKING:
    from games.models.games import Game


class Origin(models.TextChoices):
    SHUFFLE = "shuffle", "A fresh shuffle"
    DAILY = "daily", "The daily puzzle"
    REPLAY = "replay", "Another game’s deck"
    CHALLENGE = "challenge", "A challenge"
    TOURNAMENT = "tournament", "A tournament’s round"
    RECORDING = "recording", "A recording of someone’s solo game"
    CHOSEN = "chosen", "Cards that the host chose"
    HOMEWORK = "homework", "A deck that is a class’s homework"


@dataclass(frozen=True)
class OriginPolicy:
    counts_in_statistics: bool = True
    is_sealed: bool = False
    """Whether its room is for that one game, which nobody may watch."""
    is_known_deck: bool = True
    """Whether its deck belongs to this origin, so that a restart or a replay keeps both."""
    has_own_table: bool = False
    """Whether its players are compared on a page of its own, which is then the link to share."""
    can_be_shared: bool = True
    """Whether a game of it can become a challenge, which gives its deck to anyone."""
    hides_boards: bool = False
    """Whether only those who have finished may watch another's board."""
    tag: StrOrPromise = ""
    """Marks its games in lists."""
    title: StrOrPromise = ""
    rule: StrOrPromise = ""
    """These two stand in for the mode's."""
    ending_template: str = ""
    """Stands in for the ending of a solo game."""

    def require_no_spoiler(self, game: "Game", viewer: User | None) -> None:
        """Refuses if the deck of this finished game is still a secret from the viewer."""

    def cost_of_giving_up(self, game: "Game", player: User) -> str:
        """The `Cost` to ask them about first, if this running game is a try that they have once."""
        return ""


# games.site.wiring adds the features' own. An origin with no policy is an error, and never falls
# back to a more open one.
ORIGIN_POLICIES = {
    Origin.SHUFFLE: OriginPolicy(is_known_deck=False),
    Origin.REPLAY: OriginPolicy(),
    Origin.CHOSEN: OriginPolicy(counts_in_statistics=False, can_be_shared=False),
    Origin.TOURNAMENT: OriginPolicy(
        is_known_deck=False, hides_boards=True, tag=pgettext_lazy("kind of game", "Tournament")
    ),
}
