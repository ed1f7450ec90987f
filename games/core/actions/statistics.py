"""Folds results and ledger lines into statistics and leaderboards.

A game's end and a rebuild both go through here, which is why they give the same figures.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Model

from accounts.models import User
from accounts.time_zones import site_day
from games.core.actions import insights
from games.core.queries.stakes import rated_participations
from games.models import (
    LeaderboardKind,
    Participant,
    Period,
    RatingChange,
    Restart,
    Result,
    Standing,
    Statistics,
    TimePage,
    Verdict,
)
from games.models.solo import AVERAGE_SIZES, SoloTime, average_of

RECENT_GAMES = 20
TREND_POINTS = 64
# Corrections are worked out from old priors, so many at once could overshoot.
MIN_UNCERTAINTY = 25.0


class StatisticsUpdater:
    """The figures of some players, whose rows stay locked until the transaction ends."""

    def __init__(self, user_ids: Iterable[int]) -> None:
        # Only people have figures. Locking any other user would make strangers' games queue.
        people = User.objects.people().filter(pk__in=user_ids).order_by("pk")
        self.users = {user.pk: user for user in people.select_for_update(no_key=True)}
        self._statistics: dict[tuple[int, str], Statistics] = {}
        self._standings: dict[tuple[int, str, str, str], Standing] = {}
        self._new_pages: list[tuple[Statistics, TimePage]] = []

    @classmethod
    def lock(cls, participants: Iterable[Participant], mode: str) -> "StatisticsUpdater":
        """The stored figures of these participants."""
        updater = cls(participant.user_id for participant in participants)
        rows = Statistics.objects.filter(user__in=updater.users, mode=mode)
        for row in rows.select_related("best_sprint"):
            updater._statistics[row.user_id, mode] = row
        if registered := [pk for pk, user in updater.users.items() if user.is_registered]:
            for line in Standing.objects.filter(user__in=registered, mode=mode):
                updater._standings[line.user_id, mode, line.kind, line.period] = line
        return updater

    def counts(self, user_id: int) -> bool:
        return user_id in self.users and self.users[user_id].is_active

    def statistics(self, user_id: int, mode: str) -> Statistics:
        if (user_id, mode) not in self._statistics:
            self._statistics[user_id, mode] = Statistics(user_id=user_id, mode=mode)
        return self._statistics[user_id, mode]

    def note_best_before(self, result: Result) -> None:
        """Keep what this game had to beat, for its ending. Call it before `add_result`."""
        game = result.game
        if (row := self._statistics.get((result.participant.user_id, game.mode))) is None:
            return
        if game.sets_records:
            result.best_before_ms = row.best_ms
        elif game.is_sprint and (best := row.best_sprint):
            result.best_before_ms, result.best_before_sets = best.finish_ms, best.points

    def counts_result(self, result: Result) -> bool:
        game, participant = result.game, result.participant
        if not self.counts(participant.user_id) or participant.is_program:
            return False
        # A teacher's figures are public, and would show what is played in their class.
        if game.is_in_class and not self.users[participant.user_id].is_pupil:
            return False
        return game.policy.counts_in_statistics and result.verdict != Verdict.VOID

    def add_result(self, result: Result) -> bool:
        """Count a finished game, and say whether it is a personal best."""
        game = result.game
        participant, user_id = result.participant, result.participant.user_id
        if game.ended_at is None or not self.counts_result(result):
            return False
        row = self.statistics(user_id, game.mode)
        row.add(result)
        row.wins += result.is_win
        row.insight = insights.combine(row.insight, result.insight)
        row.form = [*row.form, [_form(result), result.pace_ms]][-RECENT_GAMES:]
        if result.pace_ms is not None:
            _extend(row.pace_trend, game.ended_at, result.pace_ms)

        if not game.is_completed and game.is_solo and is_worst_time(participant):
            self._add_time(row, None, game.ended_at, game.slug)
        if not result.is_ranked:
            return False
        ms = game.ms_at(game.ended_at)
        if game.sets_records:
            self._add_time(row, ms, game.ended_at, game.slug)
        if self.users[user_id].is_registered and participant.points:
            self._rank(participant, ms, game.ended_at)
        if game.is_sprint:
            return _add_sprint(row, participant)
        if is_best := game.sets_records and (row.best_ms is None or ms < row.best_ms):
            row.best_ms, row.best_game = ms, game
        return is_best

    def add_restart(self, restart: Restart) -> None:
        if not self.counts(restart.user_id):
            return
        row = self.statistics(restart.user_id, restart.mode)
        row.restarts += 1
        if restart.is_worst_time:
            self._add_time(row, None, restart.created_at)

    def add_rating_change(self, change: RatingChange) -> None:
        row = self.statistics(change.user_id, change.mode)
        row.mu += change.mu
        row.sigma = max(row.sigma + change.sigma, MIN_UNCERTAINTY)
        row.rated_games += change.games
        _extend(row.rating_trend, change.created_at, round(row.mu))

        line = self._line(
            change.user_id, change.mode, LeaderboardKind.RATING, Period.ALL, change.created_at
        )
        line.value, line.reached_at = round(row.mu), change.created_at
        line.order = row.is_provisional * Standing.PROVISIONAL - line.value

    def save(self) -> None:
        lines = []
        for line in self._standings.values():
            is_rating = line.kind == LeaderboardKind.RATING
            if not is_rating or self.statistics(line.user_id, line.mode).rated_games:
                lines.append(line)
            elif line.pk:
                line.delete()
        save_all(lines)
        save_all([r for r in self._statistics.values() if self.counts(r.user_id)])
        if self._new_pages:
            self._save_pages()

    def _save_pages(self) -> None:
        # SQLite before 3.35 doesn't return the ids of new rows.
        stored = Statistics.objects.filter(user__in=self.users).values_list("user", "mode", "pk")
        ids = {(user_id, mode): pk for user_id, mode, pk in stored}
        for row, page in self._new_pages:
            page.statistics_id = ids[row.user_id, row.mode]
        TimePage.objects.bulk_create(page for _, page in self._new_pages)
        self._new_pages.clear()

    def _add_time(self, row: Statistics, ms: int | None, when: datetime, slug: str = "") -> None:
        times = [*(each[1] for each in row.times), ms]
        averages = {size: average_of(size, times) for size in AVERAGE_SIZES}
        for size, average in averages.items():
            setattr(row, f"best_average_of_{size}_ms", _least(row.best_average_ms(size), average))
        number = row.times[-1][0] + 1 if row.times else 1
        best_ms = _least(row.best_ms, ms)
        time = SoloTime(number, ms, slug, int(when.timestamp()), averages[12], best_ms)
        row.times = [*row.times, list(time)][-TimePage.SIZE :]
        if number % TimePage.SIZE == 0:
            self._new_pages.append((row, TimePage(number=number, ended_at=when, times=row.times)))
        if (average := averages[5]) is not None and self.users[row.user_id].is_registered:
            for period in Period:
                line = self._line(row.user_id, row.mode, LeaderboardKind.AVERAGE, period, when)
                if line.value == 0 or average < line.value:
                    line.value, line.order, line.reached_at = average, average, when

    def _rank(self, participant: Participant, ms: int, when: datetime) -> None:
        user_id, game = participant.user_id, participant.game
        for period in Period:
            line = self._line(user_id, game.mode, LeaderboardKind.SETS, period, when)
            line.value += participant.points
            line.order, line.reached_at = -line.value, when
            if game.sets_records:
                line = self._line(user_id, game.mode, LeaderboardKind.TIME, period, when)
                if line.value == 0 or ms < line.value:
                    line.value, line.order, line.reached_at, line.game = ms, ms, when, game
            elif game.is_sprint:
                line = self._line(user_id, game.mode, LeaderboardKind.SPRINT, period, when)
                if line.value == 0 or participant.race_score.order < line.order:
                    line.value, line.order = participant.points, participant.race_score.order
                    line.reached_at, line.game = when, game

    def _line(
        self, user_id: int, mode: str, kind: LeaderboardKind, period: Period, when: datetime
    ) -> Standing:
        """The player's line on a leaderboard, at zero if its period has just begun."""
        key = user_id, mode, kind, period
        if key not in self._standings:
            self._standings[key] = Standing(user_id=user_id, mode=mode, kind=kind, period=period)
        line, since = self._standings[key], period.start(site_day(when))
        if line.since is None or line.since < since:
            line.since, line.value = since, 0
        return line


def delete_statistics(user: User) -> None:
    """A deleted account's rating lasts until any game that it must rate is over."""
    user.statistics.exclude(mode__in=rated_participations(user).values("game__mode")).delete()


def is_worst_time(participant: Participant) -> bool:
    """Whether giving up this solo game counts against its player's averages."""
    game = participant.game
    return bool(participant.points) and not (
        game.unranked_reason or game.format_rules.has_time_limit
    )


def _add_sprint(row: Statistics, sprint: Participant) -> bool:
    """Whether it is their best. A sprint with no Set never is."""
    best = row.best_sprint
    if is_best := sprint.points > 0 and (
        best is None or sprint.race_score.order < best.race_score.order
    ):
        row.best_sprint = sprint
    return is_best


def _least(*times: int | None) -> int | None:
    return min((ms for ms in times if ms is not None), default=None)


def _form(result: Result) -> str:
    game = result.game
    if not game.is_completed:
        return "unfinished"
    if game.side_count > 1:
        return "won" if result.is_win else "lost"
    return "together" if game.has_teammates else "solo"


def _extend(trend: list[list[int]], when: datetime, value: int) -> None:
    """Add a value to a chart's runs. When there are too many, each two become one."""
    now = int(when.timestamp())
    if trend and trend[-1][2] < trend[0][2]:
        trend[-1] = [now, trend[-1][1] + value, trend[-1][2] + 1]
        return
    if len(trend) == TREND_POINTS:
        pairs = zip(trend[::2], trend[1::2], strict=True)
        trend[:] = [[b[0], a[1] + b[1], a[2] + b[2]] for a, b in pairs]
    trend.append([now, value, 1])


def save_all(rows: Sequence[Model]) -> None:
    """Insert the new rows of one model and update the others."""
    if rows:
        options: Any = rows[0]._meta
        options.default_manager.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=[options.pk.name],
            update_fields=[
                field.name for field in options.concrete_fields if not field.primary_key
            ],
        )
