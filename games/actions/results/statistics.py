"""Folds scores and ledger lines into statistics and leaderboards.

A game's end and a rebuild both go through here, which is why they give the same figures.
"""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.actions.results import insights
from games.models import (
    LeaderboardKind,
    Period,
    RatingChange,
    Score,
    Standing,
    Statistics,
    Verdict,
)

RECENT_GAMES = 20
TREND_POINTS = 64
# Corrections are worked out from old priors, so many at once could overshoot.
MIN_UNCERTAINTY = 25.0


class StatisticsUpdater:
    """The figures of some players, whose rows stay locked until the transaction ends."""

    def __init__(self, user_ids: Iterable[int]) -> None:
        self.users = User.objects.select_for_update(no_key=True).order_by("pk").in_bulk(user_ids)
        self._statistics: dict[tuple[int, str], Statistics] = {}
        self._standings: dict[tuple[int, str, str, str], Standing] = {}

    @classmethod
    def lock(cls, scores: Iterable[Score], mode: str) -> "StatisticsUpdater":
        """The stored figures of these scores' players."""
        updater = cls(score.user_id for score in scores)
        for row in Statistics.objects.filter(user__in=updater.users, mode=mode):
            updater._statistics[row.user_id, mode] = row
        registered = [pk for pk, user in updater.users.items() if user.is_registered]
        for line in Standing.objects.filter(user__in=registered, mode=mode):
            updater._standings[line.user_id, mode, line.kind, line.period] = line
        return updater

    def counts(self, user_id: int) -> bool:
        return self.users[user_id].is_active and not self.users[user_id].is_computer

    def statistics(self, user_id: int, mode: str) -> Statistics:
        if (user_id, mode) not in self._statistics:
            self._statistics[user_id, mode] = Statistics(user_id=user_id, mode=mode)
        return self._statistics[user_id, mode]

    def add_score(self, score: Score) -> bool:
        """Count a finished game, and say whether it is a personal best."""
        game = score.game
        # A daily puzzle is a sixth of a game, with a leaderboard of its own.
        if score.verdict == Verdict.VOID or game.ended_at is None or game.puzzle_day:
            return False
        row = self.statistics(score.user_id, game.mode)
        row.games += 1
        row.wins += score.is_win
        row.sets += score.points
        row.misses += score.misses
        row.insight = insights.combine(row.insight, score.insight)
        row.form = [*row.form, [_result(score), score.pace_ms]][-RECENT_GAMES:]
        for ms in score.find_ms:
            rounded = str(round(ms, min(2 - len(str(ms)), -1)))
            row.find_counts[rounded] = row.find_counts.get(rounded, 0) + 1
        if score.pace_ms is not None:
            _extend(row.pace_trend, game.ended_at, score.pace_ms)

        if not score.is_ranked:
            return False
        ms = game.ms_at(game.ended_at)
        if self.users[score.user_id].is_registered and score.points:
            self._rank(score, ms, game.ended_at)
        if is_best := game.is_solo and (row.best_ms is None or ms < row.best_ms):
            row.best_ms, row.best_game = ms, game
        return is_best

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
        for line in self._standings.values():
            if (
                line.kind != LeaderboardKind.RATING
                or self.statistics(line.user_id, line.mode).rated_games
            ):
                line.save()
            elif line.pk:
                line.delete()
        for row in self._statistics.values():
            if self.counts(row.user_id):
                row.save()

    def _rank(self, score: Score, ms: int, when: datetime) -> None:
        for period in Period:
            line = self._line(score.user_id, score.game.mode, LeaderboardKind.SETS, period, when)
            line.value += score.points
            line.order, line.reached_at = -line.value, when
            if score.game.is_solo:
                line = self._line(
                    score.user_id, score.game.mode, LeaderboardKind.TIME, period, when
                )
                if line.value == 0 or ms < line.value:
                    line.value, line.order, line.reached_at, line.game = ms, ms, when, score.game

    def _line(
        self, user_id: int, mode: str, kind: LeaderboardKind, period: Period, when: datetime
    ) -> Standing:
        """The player's line on a leaderboard, at zero if its period has just begun."""
        key = user_id, mode, kind, period
        if key not in self._standings:
            self._standings[key] = Standing(user_id=user_id, mode=mode, kind=kind, period=period)
        line, since = self._standings[key], period.start(timezone.localdate(when))
        if line.since is None or line.since < since:
            line.since, line.value = since, 0
        return line


def _result(score: Score) -> str:
    if not score.game.is_completed:
        return "unfinished"
    return "solo" if score.game.is_solo else "won" if score.is_win else "lost"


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
