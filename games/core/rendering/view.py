"""A room as one viewer may see it, in plain values. Pages, pushes and the API get only these."""

import json
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from accounts.lazy_text import StrOrPromise
from games.core.policies import Panel
from games.core.queries.chat import ChatLine
from games.core.queries.room_state import Solo
from games.core.rendering.cards import buttons
from games.core.rendering.endings import EndingView
from games.core.rendering.scores import Person, RosterLine
from games.core.rendering.stakes import MatchView, StakesView
from games.core.rendering.teams import Lineup, lineups
from games.engine import Card, Cards, Mode, Table
from games.engine.formats import FORMATS, Format
from games.models import Status, Visibility
from games.models.origins import OriginPolicy
from games.models.teams import TeamScore

# A deck holds at most 27 Sets, so with more players than this some go without.
MOST_FOR_ONE_BOARD = 8


@dataclass(frozen=True)
class NextDeals:
    """It holds the deck, and gives away only the cards that one more claim would turn up."""

    _table: Table = field(repr=False)

    @classmethod
    def on(cls, table: Table) -> "NextDeals | None":
        twist = table.mode.twist
        return None if twist.face_down or twist.find_all else cls(table)

    def encoded(self) -> str:
        """For static/js/room/dealing.js. Base64 only keeps it from being read at a glance."""
        table = self._table
        after = {" ".join(sorted(cards)): table.claim(cards) for cards in table.valid_claims()}
        dealt = {card for each in after.values() for card in each.board} - set(table.board)
        deals = {
            "tables": {key: [each.board, each.previous] for key, each in after.items()},
            "cards": {card: buttons((card,), "board") for card in sorted(dealt)},
        }
        return b64encode(json.dumps(deals, separators=(",", ":")).encode()).decode()


class GameView(NamedTuple):
    slug: str
    started_at: datetime
    paused_at: datetime | None
    ends_at: datetime | None
    policy: OriginPolicy
    round: int | None
    """A tournament's."""
    most_claims: int


class TableView(NamedTuple):
    board: tuple[Card | None, ...] = ()
    """None is a card that lies face down."""
    previous: Cards = ()
    move_count: int = 0
    is_face_down: bool = False


class FoundView(NamedTuple):
    """Where claimed cards stay, what has been found on this board, newest first."""

    claims: tuple[Cards, ...]
    still_to_find: int


class LogEntry(NamedTuple):
    number: int
    finder: Person | None
    """None while scores are hidden."""
    cards: Cards
    ms: int


class WatchView(NamedTuple):
    """For someone who isn't racing, while others are."""

    racers: tuple[Person, ...]
    """Those who have yet to finish. Nobody, while scores are hidden."""
    why_not: StrOrPromise
    """Why they can't watch any of those."""
    offline: tuple[Person, ...] = ()
    """Those of them who are offline."""
    chosen: Person | None = None
    finish_ms: int | None = None
    place: int | None = None
    """These two are their own."""

    @property
    def online_count(self) -> int:
        return len(self.racers) - len(self.offline)


class TogetherView(NamedTuple):
    score: int
    best_ms: int | None


@dataclass(frozen=True, eq=False)
class RoomView:
    code: str
    name: str
    version: int
    visibility: str
    status: str
    starts_at: datetime | None
    options: dict[str, Any]
    rules: Mode
    """The next game's, or the running one's."""
    owner: Person | None
    host: Person | None
    stakes: StakesView
    latest_game: str | None
    """The slug of the current game or the last, even while it isn't on show."""
    has_chosen_deck: bool
    """Whether the host chose the cards of the game on show, or of the one that is counting down."""
    is_rematch: bool
    is_solo: bool
    """Whether the room is still as Play solo made it."""
    is_sprint: bool
    """Of the running game, or else of a solo room's next."""
    rematch: tuple[Person, ...]
    """Those who have asked for one."""
    players: tuple[RosterLine, ...]
    """Best first, and then in order of arrival."""
    spectators: tuple[RosterLine, ...]
    chat: tuple[ChatLine, ...]
    cards_left: int
    game_rules: Mode
    """Those of the game on show."""
    match: MatchView = MatchView()  # noqa: RUF009  It is immutable.
    game: GameView | None = None
    table: TableView = TableView()  # noqa: RUF009  It is immutable.
    found: FoundView | None = None
    log: tuple[LogEntry, ...] = ()
    """Oldest first."""
    ending: EndingView | None = None
    together: TogetherView | None = None
    team_scores: tuple[TeamScore, ...] = ()
    """Those of the game on show, best first."""
    watch: WatchView | None = None
    solo: Solo | None = None
    panel: Panel | None = None
    is_closed: bool = False
    is_in_class: bool = False
    invitation_stamp: str = ""
    next_deals: NextDeals | None = None
    me: RosterLine | None = None
    """The viewer's line among the players, if it says more than others see, or says it sooner."""

    @property
    def format(self) -> Format:
        """The next game's, or the running one's."""
        return FORMATS[self.options["format"]]

    @property
    def own_title(self) -> StrOrPromise:
        """This and `own_rule` stand in for the mode's, in a game such as the daily puzzle."""
        return self.game.policy.title if self.game else ""

    @property
    def own_rule(self) -> StrOrPromise:
        return self.game.policy.rule if self.game else ""

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def lineups(self) -> tuple[Lineup, ...]:
        """The next game's teams. There are none during a game, when nobody needs the list."""
        return () if self.is_playing else lineups(self.options["teams"], self.players)

    @property
    def is_crowded(self) -> bool:
        return len(self.players) > MOST_FOR_ONE_BOARD

    @property
    def is_waiting_for_company(self) -> bool:
        return self.visibility == Visibility.PUBLIC and len(self.players) == 1

    @property
    def can_restart(self) -> bool:
        return bool(self.solo and self.solo.can_restart)
