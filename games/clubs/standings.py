"""Folds results into clubs' standings and pupils' weeks."""

from collections.abc import Collection
from datetime import date
from zoneinfo import ZoneInfo

from accounts.models import User
from accounts.time_zones import day_in
from games.core.actions.statistics import save_all
from games.models import (
    Club,
    ClubStanding,
    Game,
    Origin,
    Period,
    PupilWeek,
    Result,
    UnrankedReason,
    Verdict,
)

NO_CONTEST = (UnrankedReason.PRACTICE, UnrankedReason.COMPUTER, UnrankedReason.PROGRAM)


def record_game(game: Game, results: list[Result], counted: list[Result]) -> None:
    """The game has just ended, and its players are locked."""
    if not (game.club_id or game.is_in_class):
        return
    user_ids = [result.participant.user_id for result in results]
    # The game keeps the zone, so that a rebuild ignores a later change to the club's.
    game.club_zone = _zone_of_club(game, user_ids)
    game.save(update_fields=["club_zone"])
    records = ClubRecords()
    records.load(game, user_ids)
    for result in results:
        records.add(result, result.user, is_counted=result in counted)
    records.save()


class ClubRecords:
    """A game's end and a rebuild both go through here, which is why they give the same figures."""

    def __init__(self) -> None:
        self._standings: dict[tuple[int, int, date], ClubStanding] = {}
        self._weeks: dict[tuple[int, date], PupilWeek] = {}

    def load(self, game: Game, user_ids: Collection[int]) -> None:
        """The stored rows that this game, which has just ended, will add to."""
        starts = [period.start(_day(game)) for period in ClubStanding.PERIODS]
        if game.club_id:
            lines = ClubStanding.objects.filter(club=game.club_id, user__in=user_ids)
            for line in lines.filter(since__in=starts):
                self._standings[line.club_id, line.user_id, line.since] = line
        if game.is_in_class:
            for week in PupilWeek.objects.filter(user__in=user_ids, since__in=starts):
                self._weeks[week.user_id, week.since] = week

    def add(self, result: Result, user: User, *, is_counted: bool) -> None:
        if not (is_counted or _is_pupils_daily(result, user)):
            return
        game = result.game
        if user.is_pupil:
            monday = Period.WEEK.start(_day(game))
            empty = PupilWeek(user=user, since=monday)
            self._weeks.setdefault((user.pk, monday), empty).add(result)
        is_contest = not game.is_solo and game.unranked_reason not in NO_CONTEST
        if game.club_id and is_contest and result.verdict == Verdict.FAIR:
            for period in ClubStanding.PERIODS:
                self._add_to_standing(result, game.club_id, period.start(_day(game)))

    def save(self) -> None:
        save_all(list(self._standings.values()))
        save_all(list(self._weeks.values()))

    def replace(self, user_ids: Collection[int]) -> None:
        delete_club_records(user_ids)
        self.save()

    def _add_to_standing(self, result: Result, club_id: int, since: date) -> None:
        user_id = result.participant.user_id
        empty = ClubStanding(club_id=club_id, user_id=user_id, since=since)
        line = self._standings.setdefault((club_id, user_id, since), empty)
        line.games += 1
        line.wins += result.is_win
        line.sets += result.participant.points


def delete_club_records(user_ids: Collection[int]) -> None:
    ClubStanding.objects.filter(user__in=user_ids).delete()
    PupilWeek.objects.filter(user__in=user_ids).delete()


def _zone_of_club(game: Game, user_ids: Collection[int]) -> str:
    if game.club_id:
        clubs = Club.objects.filter(pk=game.club_id)
    else:  # A pupil is playing alone.
        clubs = Club.objects.filter(memberships__user__in=user_ids)
    return clubs.values_list("time_zone", flat=True).first() or ""


def _is_pupils_daily(result: Result, user: User) -> bool:
    """The daily puzzle counts in nobody's statistics, but it is part of a pupil's week."""
    is_own_work = not result.participant.is_program and result.verdict != Verdict.VOID
    return user.is_pupil and user.is_active and result.game.origin == Origin.DAILY and is_own_work


def _day(game: Game) -> date:
    return day_in(ZoneInfo(game.club_zone or "UTC"), game.ended_at)
