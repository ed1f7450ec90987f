"""A room as one viewer may see it, in plain values. Pages, pushes and the API get only these."""

import json
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.names.generated import shown_name
from games.core.policies import Panel
from games.core.queries.chat import ChatLine
from games.core.queries.rooms import RoomState, Solo
from games.core.queries.stakes import STALLED_AFTER
from games.core.rendering.cards import buttons
from games.engine import Card, Cards, Mode, Table
from games.engine.formats import FORMATS, Format
from games.engine.handicaps import Handicap
from games.models import CasualReason, Outcome, Status, Verdict, Visibility
from games.models.origins import OriginPolicy

# A deck holds at most 27 Sets, so with more players than this some go without.
MOST_FOR_ONE_BOARD = 8
PODIUM = 3
MOST_IN_MATCH_SCORE = 4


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


class Person(NamedTuple):
    id: int
    username: str
    """As it is stored, for the API and for commands."""
    colour: str
    computer_level: int | None
    is_deleted: bool

    @classmethod
    def of(cls, user: User, state: RoomState) -> "Person":
        colour = state.colours.get(user.pk, user.colour)
        return cls(user.pk, user.username, colour, user.computer_level, not user.is_active)

    @property
    def name(self) -> str:
        """In the reader's language, if the site made it up."""
        return shown_name(self.username, is_computer=self.is_computer, is_deleted=self.is_deleted)

    @property
    def is_computer(self) -> bool:
        return self.computer_level is not None


class SeatView(NamedTuple):
    role: str
    is_online: bool
    wins: int
    rating: int | None
    """Only for those whom the game rates, or the next one would."""
    hand: Handicap | None = None
    leaves_after_game: bool = False
    sits_out: bool = False


class RosterLine(NamedTuple):
    person: Person
    seat: SeatView | None
    """None for someone who scored and then went."""
    points: int | None = 0
    """None while it is hidden."""
    last_move: int = 0
    order: tuple[int, ...] = ()
    """Sorts the best first."""
    since_ms: int = 0
    """What the clock showed when they last scored, or were dealt in."""
    percent: int = 0
    """How much of the deck they have cleared from a board of their own."""
    finish_ms: int | None = None
    cards_left: int | None = None
    """In the deck of that board."""

    @property
    def has_left(self) -> bool:
        return self.seat is None


class GameView(NamedTuple):
    slug: str
    started_at: datetime
    paused_at: datetime | None
    ends_at: datetime | None
    policy: OriginPolicy
    round: int | None
    """A tournament's."""


class StakesView(NamedTuple):
    """Of the running game, or else of the next."""

    casual_reasons: tuple[CasualReason, ...] = ()
    """The main one first."""
    has_hints: bool = False
    last_rated_id: int | None = None
    """The one rated player who is online, if all the others have gone."""

    @property
    def is_rated(self) -> bool:
        return not self.casual_reasons

    @property
    def casual_because(self) -> StrOrPromise:
        return self.casual_reasons[0].label if self.casual_reasons else ""

    @property
    def lacks_players(self) -> bool:
        """Whether more players with accounts are all that it needs to be rated."""
        return self.casual_reasons == (CasualReason.TOO_FEW,)

    @property
    def can_be_rated(self) -> bool:
        """Whether it would be rated if the host chose that, and enough players came."""
        passing = {CasualReason.CHOSEN, CasualReason.PRACTICE, CasualReason.TOO_FEW}
        return passing.issuperset(self.casual_reasons)

    @property
    def choice(self) -> str:
        """Which of Rated, Casual and With hints the settings show as chosen."""
        if self.has_hints:
            return "hints"
        return "rated" if self.is_rated or self.lacks_players else "casual"

    @property
    def stalled_after_ms(self) -> int:
        return STALLED_AFTER // timedelta(milliseconds=1)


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


class TeamView(NamedTuple):
    score: int
    best_ms: int | None


class MatchLine(NamedTuple):
    person: Person
    wins: int


class MatchView(NamedTuple):
    first_to: int = 0
    is_on: bool = False
    score: tuple[MatchLine, ...] = ()
    """Best first. It is empty until the match begins."""
    winner: Person | None = None

    @property
    def leaders(self) -> tuple[MatchLine, ...]:
        """As many as a page has space for. In a larger match, only those who have won a game."""
        if len(self.score) <= MOST_IN_MATCH_SCORE:
            return self.score
        return tuple(line for line in self.score[:MOST_IN_MATCH_SCORE] if line.wins)


class ResultLine(NamedTuple):
    person: Person
    points: int
    rank: int
    verdict: Verdict
    is_personal_best: bool
    shown_change: int | None
    rating_after: float | None
    exit: StrOrPromise
    """In words, if they didn't simply play to the end."""
    has_forfeited: bool
    has_won_tie: bool
    finish_ms: int | None
    is_program: bool
    find_ms: tuple[int, ...]
    best_before_ms: int | None

    @property
    def user_id(self) -> int:
        return self.person.id

    @property
    def slowest_find(self) -> int:
        """Counted from 1."""
        return self.find_ms.index(self.slowest_ms) + 1

    @property
    def slowest_ms(self) -> int:
        return max(self.find_ms)

    @property
    def scale_ms(self) -> int:
        """The top of the chart of finds: an even number of seconds, so that half of it is whole."""
        return (self.slowest_ms // 2000 + 1) * 2000

    @property
    def scale_seconds(self) -> tuple[int, int, int]:
        return self.scale_ms // 1000, self.scale_ms // 2000, 0

    @property
    def rating_before(self) -> int:
        return round(self.rating_after or 0) - (self.shown_change or 0)


class EndingView(NamedTuple):
    outcome: Outcome
    duration_ms: int | None
    move_count: int
    unranked_because: StrOrPromise
    winner: Person | None
    has_forfeits: bool
    was_rated: bool
    ranking: tuple[ResultLine, ...]
    leftovers: Cards
    format: Format
    room_best_ms: int | None
    """The time that they had to beat together."""
    can_be_room_best: bool
    is_room_best: bool
    is_cleared: bool
    """Whether anyone played a board out."""
    day: date | None
    """The daily puzzle's."""

    @property
    def podium(self) -> tuple[ResultLine, ...]:
        """The first three places, ties and all, of those who scored and stayed to the end."""
        best = (line for line in self.ranking if self.winner and line.rank <= PODIUM)
        return tuple(takewhile(lambda line: line.points and not line.has_forfeited, best))

    @property
    def is_tie(self) -> bool:
        return sum(line.rank == 1 for line in self.podium) > 1

    @property
    def below_podium(self) -> tuple[ResultLine, ...]:
        return self.ranking[len(self.podium) :]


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
    team: TeamView | None = None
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
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def is_crowded(self) -> bool:
        return len(self.players) > MOST_FOR_ONE_BOARD

    @property
    def is_waiting_for_company(self) -> bool:
        return self.visibility == Visibility.PUBLIC and len(self.players) == 1

    @property
    def can_restart(self) -> bool:
        return bool(self.solo and self.solo.can_restart)
