"""How a room's game came out."""

from datetime import date
from itertools import takewhile
from typing import NamedTuple

from accounts.lazy_text import StrOrPromise
from games.core.queries.room_state import RoomState
from games.core.rendering.scores import Person
from games.engine import Cards
from games.engine.formats import Format, tie_winners
from games.models import Exit, Game, Outcome, Result, UnrankedReason, Verdict
from games.models.teams import TeamScore

PODIUM = 3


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
    is_starter: bool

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


class TeamResult(NamedTuple):
    score: TeamScore
    members: tuple[ResultLine, ...]
    """Best first."""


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
    has_teammates: bool
    teams: tuple[TeamResult, ...]
    """Those that played, best first."""
    winning_teams: tuple[TeamScore, ...]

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


def ending_view(game: Game, state: RoomState) -> EndingView:
    results, has_one_board = state.results, len(state.boards) == 1
    # The room may have moved on to another mode or format, whose best this isn't.
    is_rooms_kind = (game.mode, game.format) == (state.room.mode, state.room.format)
    is_candidate = is_rooms_kind and state.can_be_best
    best_ms = state.best_ms if is_rooms_kind else None
    sides = game.sides(result.participant for result in results)
    won_ties = tie_winners(sides)
    lines = {r.participant: _line(state, r, r.participant in won_ties) for r in results}
    members = {side.progress.team: tuple(lines[each] for each in side.members) for side in sides}
    return EndingView(
        outcome=Outcome(game.outcome),
        duration_ms=game.duration_ms,
        move_count=sum(board.move_count for board in state.boards),
        unranked_because=UnrankedReason(game.unranked_reason).label if game.unranked_reason else "",
        winner=Person.of(results[0].user, state) if results and results[0].is_win else None,
        has_forfeits=any(side.progress.has_forfeited for side in sides),
        was_rated=any(result.shown_change is not None for result in results),
        ranking=tuple(lines.values()),
        leftovers=state.boards[0].cards if has_one_board and state.boards[0].is_over else (),
        format=game.format_rules,
        room_best_ms=best_ms,
        can_be_room_best=state.can_be_best,
        is_room_best=is_candidate and (best_ms is None or (game.duration_ms or 0) < best_ms),
        is_cleared=any(board.is_over for board in state.boards),
        day=game.puzzle_day,
        has_teammates=game.has_teammates,
        teams=tuple(
            TeamResult(team, members[team.number]) for team in game.team_scores if team.size
        ),
        winning_teams=tuple(game.winning_teams),
    )


def _line(state: RoomState, result: Result, has_won_tie: bool) -> ResultLine:
    participant = result.participant
    return ResultLine(
        person=Person.of(participant.user, state),
        points=participant.points,
        rank=result.rank,
        verdict=Verdict(result.verdict),
        is_personal_best=result.is_personal_best,
        shown_change=result.shown_change,
        rating_after=result.rating_after,
        exit=Exit(participant.exit).label if participant.exit else "",
        has_forfeited=participant.progress.has_forfeited,
        has_won_tie=has_won_tie,
        finish_ms=participant.finish_ms,
        is_program=participant.is_program,
        find_ms=tuple(result.find_ms),
        best_before_ms=result.best_before_ms,
        is_starter=participant.is_starter,
    )
