"""Who is in a room, how they stand, and how their game came out."""

from collections.abc import Callable
from itertools import zip_longest
from typing import TypeAlias

from games.core.queries.matches import match_winner
from games.core.queries.rooms import RoomState
from games.core.queries.stakes import next_casual_reasons, next_players
from games.core.rendering.view import (
    EndingView,
    MatchLine,
    MatchView,
    Person,
    ResultLine,
    RosterLine,
    SeatView,
    StakesView,
)
from games.engine.formats import Progress
from games.engine.handicaps import HANDICAPS
from games.models import (
    CasualReason,
    Exit,
    Game,
    Outcome,
    Participant,
    Result,
    Role,
    Seat,
    UnrankedReason,
    Verdict,
)

LineOf: TypeAlias = Callable[[Participant, Person, SeatView | None], RosterLine]


def players(state: RoomState, ratings: dict[int, int], line_of: LineOf) -> tuple[RosterLine, ...]:
    seats = {seat.user_id: seat for seat in state.seats if seat.role == Role.PLAYER}
    game, lines = state.game, []
    # While scores are hidden, the order and the leavers would give them away.
    is_hidden = bool(game and game.is_hiding_scores)
    order = (game or state.room).format_rules.final_order
    if game and not is_hidden:
        for each in sorted(state.participants.values(), key=lambda p: (order(p.progress), p.pk)):
            if (seat := seats.pop(each.user_id, None)) or each.points:
                person = Person.of(each.user, state)
                lines.append(line_of(each, person, _seat(state, seat, ratings) if seat else None))
    # Those who haven't been dealt in take no place from anyone who has.
    points, last = None if is_hidden else 0, order(Progress(has_forfeited=not is_hidden))
    others = (
        RosterLine(Person.of(seat.user, state), _seat(state, seat, ratings), points, order=last)
        for seat in seats.values()
    )
    return (*lines, *others)


def spectators(state: RoomState, ratings: dict[int, int]) -> tuple[RosterLine, ...]:
    return tuple(
        RosterLine(Person.of(seat.user, state), _seat(state, seat, ratings))
        for seat in state.seats
        if seat.role != Role.PLAYER
    )


def asking_for_rematch(state: RoomState) -> tuple[Person, ...]:
    over = state.game.pk if state.game and state.game.ended_at else 0
    asking = (seat for seat in state.seats if seat.rematch_of == over and seat.role == Role.PLAYER)
    return tuple(Person.of(seat.user, state) for seat in asking)


def scored_line(participant: Participant, person: Person, seat: SeatView | None) -> RosterLine:
    return RosterLine(
        person,
        seat,
        participant.points,
        participant.last_move,
        order=participant.game.format_rules.final_order(participant.progress),
        since_ms=participant.searching_since_ms,
    )


def racer_line(participant: Participant, person: Person, seat: SeatView | None) -> RosterLine:
    line = scored_line(participant, person, seat)
    return line._replace(
        percent=_percent(participant),
        finish_ms=participant.finish_ms,
        cards_left=participant.board.cards_left,
    )


def _percent(participant: Participant) -> int:
    game, board = participant.game, participant.board
    if participant.has_cleared:
        return 100
    on_board = float(len(board.cards))
    if board.found:  # Its cards stay until the last claim, so each claim counts for a share.
        to_find = len(board.table.valid_claims())
        on_board *= to_find / (to_find + len(board.table.found))
    return int(100 - 100 * (board.cards_left + on_board) / len(game.deck))


def _seat(state: RoomState, seat: Seat, ratings: dict[int, int]) -> SeatView:
    playing = state.participants.get(seat.user_id) if state.room.is_playing else None
    hand = HANDICAPS.get((playing or seat).hand)
    rating = ratings.get(seat.user_id)
    return SeatView(
        seat.role, seat.is_online, seat.wins, rating, hand, seat.leaves_after_game, seat.sits_out
    )


def stakes_view(state: RoomState) -> tuple[StakesView, dict[int, int]]:
    """With the ratings that are at stake, by user."""
    game = state.game if state.room.is_playing else None
    reasons = [game.casual_reason] if game else next_casual_reasons(state.room, state.seats)
    if any(reasons):
        return StakesView(tuple(map(CasualReason, reasons)), state.room.is_practice), {}
    online = {seat.user_id for seat in next_players(state.seats) if game or seat.can_be_rated}
    rated = {pk for pk, each in state.participants.items() if each.is_entrant} if game else online
    last_id = min(there) if game and len(there := rated & online) == 1 else None
    ratings = {pk: state.ratings[pk] for pk in rated & state.ratings.keys()}
    return StakesView(last_rated_id=last_id), ratings


def match_view(state: RoomState) -> MatchView:
    room, seats = state.room, state.match_score
    winner = None if room.is_match_on else match_winner(room, seats)
    if not (room.is_match_on or winner):
        return MatchView(room.first_to)
    score = tuple(MatchLine(Person.of(seat.user, state), seat.wins) for seat in seats)
    return MatchView(room.first_to, room.is_match_on, score, score[0].person if winner else None)


def ending_view(game: Game, state: RoomState) -> EndingView:
    results, has_one_board = state.results, len(state.boards) == 1
    # The room may have moved on to another mode or format, whose best this isn't.
    is_rooms_kind = (game.mode, game.format) == (state.room.mode, state.room.format)
    is_candidate = is_rooms_kind and state.can_be_best
    best_ms = state.best_ms if is_rooms_kind else None
    return EndingView(
        outcome=Outcome(game.outcome),
        duration_ms=game.duration_ms,
        move_count=sum(board.move_count for board in state.boards),
        unranked_because=UnrankedReason(game.unranked_reason).label if game.unranked_reason else "",
        winner=Person.of(results[0].user, state) if results and results[0].is_win else None,
        has_forfeits=any(result.participant.progress.has_forfeited for result in results),
        was_rated=any(result.shown_change is not None for result in results),
        ranking=tuple(_line(state, *pair) for pair in zip_longest(results, results[1:])),
        leftovers=state.boards[0].cards if has_one_board and state.boards[0].is_over else (),
        format=game.format_rules,
        room_best_ms=best_ms,
        can_be_room_best=state.can_be_best,
        is_room_best=is_candidate and (best_ms is None or (game.duration_ms or 0) < best_ms),
        is_cleared=any(board.is_over for board in state.boards),
        day=game.puzzle_day,
    )


def _line(state: RoomState, result: Result, below: Result | None) -> ResultLine:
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
        has_won_tie=bool(below and participant.wins_tie_with(below.participant)),
        finish_ms=participant.finish_ms,
        is_program=participant.is_program,
        find_ms=tuple(result.find_ms),
        best_before_ms=result.best_before_ms,
    )
