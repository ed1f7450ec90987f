"""A player's sprints, as the room's page shows them."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from games.models import Outcome, Result, Statistics, Verdict
from games.models.participants import Score

# Only so many of someone's latest games are searched, so a long history costs no more.
GAMES_SEARCHED = 200
SPRINTS_LISTED = 50


class Sprint(NamedTuple):
    game: str
    score: Score
    ended_at: datetime


class Sprints(NamedTuple):
    """Those of one mode that are ranked."""

    latest: tuple[Sprint, ...]
    """Newest first."""
    best: Score | None
    """Of all time."""

    @classmethod
    def of(cls, user: User, mode: str, figures: Statistics) -> "Sprints":
        searched = user.participations.order_by("-game").values("pk")[:GAMES_SEARCHED]
        ranked = user.participations.filter(
            pk__in=searched,
            is_program=False,
            result__verdict=Verdict.FAIR,
            game__is_sprint=True,
            game__mode=mode,
            game__outcome=Outcome.COMPLETED,
            game__unranked_reason="",
        )
        rows = ranked.order_by("-game").values_list(
            "game__slug", "game__ended_at", "points", "last_move_ms", "has_cleared"
        )
        latest = (
            Sprint(slug, Score(sets, ms, is_cleared), ended_at)
            for slug, ended_at, sets, ms, is_cleared in rows[:SPRINTS_LISTED]
            if ended_at
        )
        return cls(tuple(latest), figures.best_sprint.race_score if figures.best_sprint else None)

    @property
    def best_order(self) -> int | None:
        """What the best would be sorted by on a leaderboard."""
        return self.best.order if self.best else None

    def best_order_since(self, moment: datetime) -> int | None:
        return min((s.score.order for s in self.latest if s.ended_at >= moment), default=None)


class SprintEnding(NamedTuple):
    score: Score
    best_before: Score | None
    """Only its time, if it cleared the deck, and its Sets are kept."""

    @classmethod
    def of(cls, result: Result) -> "SprintEnding":
        sets, ms = result.best_before_sets, result.best_before_ms
        before = Score(sets, ms or 0, is_cleared=ms is not None) if sets else None
        return cls(result.participant.race_score, before if result.is_ranked else None)

    @property
    def sets_apart(self) -> int:
        return abs(self.score.sets - self.best_before.sets) if self.best_before else 0
