"""A tournament's standings. They are worked out from its games, so they follow rulings and merges.

A round gives one point for scoring at all, and one for each scoring player finished ahead of.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from accounts.models.users import distinct_colours
from accounts.names.alphabet import alphabetical
from accounts.names.generated import shown_name
from games.core.rendering.endings import PODIUM
from games.engine.formats import RACE, Progress
from games.models import Participant, Seat, Tournament, Verdict
from games.models.participants import FORFEITS


class Line(NamedTuple):
    rank: int
    user_id: int
    name: str
    colour: str
    points: int
    sets: int
    rounds: tuple[int | None, ...]
    """The points of each that has started. None for one that they missed, or that didn't count."""
    is_deleted: bool = False

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, is_deleted=self.is_deleted)


class Standings(NamedTuple):
    path: str
    status: str
    round: int
    rounds: int
    next_round_at: datetime | None
    lines: tuple[Line, ...]
    """Best first."""

    @property
    def podium(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.rank <= PODIUM and line.points)

    @property
    def next_round(self) -> int:
        return self.round + 1

    # These two make it its room's `Panel`.

    @property
    def template(self) -> str:
        return "tournaments/room.html"

    @property
    def has_outcome(self) -> bool:
        return self.round > 0


def standings_of(tournament: Tournament) -> Standings:
    """A round that is being played counts as it stands."""
    seated = Seat.objects.players().filter(room=tournament.room_id)
    starters, others = list[int](), list[int]()
    rounds: defaultdict[int, dict[int, Progress]] = defaultdict(dict)
    for number, user_id, is_starter, progress in _performances(tournament):
        (starters if is_starter and number == tournament.round else others).append(user_id)
        if progress:
            rounds[number][user_id] = progress
    numbers = range(1, tournament.round + 1)
    awarded = [round_points(rounds[number]) for number in numbers]
    # In the order in which the room shares out its colours.
    user_ids = [*starters, *seated.values_list("user", flat=True), *others]
    people = User.objects.only("username", "colour", "is_active").in_bulk(set(user_ids))
    colours = distinct_colours({pk: people[pk].colour for pk in user_ids if pk in people})
    lines = []
    for pk, person in people.items():
        points = tuple(each.get(pk) for each in awarded)
        sets = round(sum(rounds[number].get(pk, Progress()).points for number in numbers))
        total, is_deleted = sum(filter(None, points)), not person.is_active
        lines.append(Line(0, pk, person.username, colours[pk], total, sets, points, is_deleted))
    lines.sort(key=lambda line: (-line.points, -line.sets, alphabetical(line.name)))
    scores = [(line.points, line.sets) for line in lines]
    return Standings(
        tournament.get_absolute_url(),
        tournament.status,
        tournament.round,
        tournament.rounds,
        tournament.next_round_at,
        tuple(line._replace(rank=scores.index((line.points, line.sets)) + 1) for line in lines),
    )


def round_points(players: dict[int, Progress]) -> dict[int, int]:
    places = {pk: RACE.final_order(each) for pk, each in players.items() if each.points}
    points = {pk: 1 + sum(other > own for other in places.values()) for pk, own in places.items()}
    return dict.fromkeys(players, 0) | points


def _performances(tournament: Tournament) -> Iterator[tuple[int, int, bool, Progress | None]]:
    """Each round and player, with whether they began it, and how they did if it counts."""
    participants = Participant.objects.filter(game__tournament=tournament).order_by("pk")
    rows = participants.values_list(
        *("game__round", "user", "is_starter", "is_program", "result__verdict"),
        *("points", "has_cleared", "exit", "last_move_ms"),
    )
    for number, user, is_starter, is_program, verdict, points, has_cleared, how_left, ms in rows:
        progress = Progress(
            points, has_finished=has_cleared, has_forfeited=how_left in FORFEITS, last_move_ms=ms
        )
        counts = not is_program and verdict in (None, Verdict.FAIR)
        yield number, user, is_starter, progress if counts else None
