"""How long each player of a game usually takes over a find, for its review.

These reveal nothing new. Whoever may see a game may see its players' profiles, and their games.
"""

from statistics import median
from typing import NamedTuple

from games.models import DailyResult, Game, Participant, Statistics

MIN_GAMES = 3
MIN_FINDS = 3
DAILIES_READ = 20


class UsualTime(NamedTuple):
    ms: int
    is_of_this_game: bool = False
    """They have too little history, so it is the median of their finds in this game."""


def usual_times(game: Game, participants: list[Participant]) -> dict[int, UsualTime]:
    """By participant. Computers and programs have none, since their pace is only a setting."""
    people = [each for each in participants if not (each.is_program or each.user.is_computer)]
    user_ids = [each.user_id for each in people if each.user.is_active]
    known = _at_dailies(user_ids) if game.puzzle_day else _in_mode(user_ids, game.mode)
    usual = {}
    for each in people:
        if (ms := known.get(each.user_id)) is not None:
            usual[each.pk] = UsualTime(ms)
        elif len(finds := each.result.find_ms) >= MIN_FINDS:
            usual[each.pk] = UsualTime(round(median(finds)), is_of_this_game=True)
    return usual


def _in_mode(user_ids: list[int], mode: str) -> dict[int, int | None]:
    """The profile's typical time per Set."""
    rows = Statistics.objects.filter(user__in=user_ids, mode=mode, games__gte=MIN_GAMES)
    return {row.user_id: row.median_ms for row in rows.only("user", "find_counts")}


def _at_dailies(user_ids: list[int]) -> dict[int, int | None]:
    """Daily puzzles aren't in the statistics, so this reads the latest first tries."""
    medians: dict[int, int | None] = {}
    for user_id in user_ids:
        solved = DailyResult.objects.filter(user=user_id, ms__isnull=False).order_by("-day")
        games = solved.values_list("attempt__result__find_ms", flat=True)[:DAILIES_READ]
        if len(games) >= MIN_GAMES:
            medians[user_id] = round(median(ms for finds in games for ms in finds))
    return medians
