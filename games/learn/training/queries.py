"""Reads a player's training, and what changed in their last round."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from games.core.actions.insights import MODE, kinds_of
from games.learn.training import coach
from games.models import Statistics, TrainingBoard, TrainingRound
from games.records.insights import LABELS, Insights


@dataclass(frozen=True)
class History:
    rounds: list[TrainingRound] = field(default_factory=list)
    """Those that have ended, oldest first."""
    insights: Insights | None = None

    @property
    def level(self) -> int:
        """Of the next round. Someone who has played a few games skips the first."""
        if self.rounds:
            return coach.level_after(self.rounds[-1].level, self.rounds[-1].boards)
        return 2 if self.insights and self.insights.has_enough else 1

    def plan(self, so_far: coach.Boards = ()) -> coach.Plan:
        rounds = [*(each.boards for each in self.rounds), so_far]
        return coach.make_plan(rounds, self.insights.weakest if self.insights else None)


class KindRow(NamedTuple):
    label: StrOrPromise
    boards: int
    found: int
    ms: int | None
    ms_before: int | None


@dataclass(frozen=True)
class Summary:
    """The last round, beside earlier ones of its level. Times at other levels don't compare."""

    level: int
    boards: list[TrainingBoard]
    found: int
    ms: int | None
    ms_before: int | None
    """In the latest of those rounds."""
    focus_before: int | None
    kinds: list[KindRow]


def open_round(user: User) -> TrainingRound | None:
    return user.training_rounds.filter(ended_at=None).first()


def history_of(user: User) -> History:
    noted = Statistics.objects.filter(user=user, mode=MODE).only("insight")
    return History(list(user.training_rounds.exclude(ended_at=None)), Insights.of(list(noted)))


def summarise_last_round(history: History) -> Summary | None:
    if not history.rounds:
        return None
    *earlier, last = history.rounds
    alike = [each.boards for each in earlier if each.level == last.level]
    rows = []
    for kind, label in enumerate(LABELS):
        now = [board for board in last.boards if kind in kinds_of(board.cards)]
        before = [board for boards in alike for board in boards if kind in kinds_of(board.cards)]
        times = coach.typical_ms(now), coach.typical_ms(before)
        rows.append(KindRow(label, len(now), _found(now), *times))
    return Summary(
        level=last.level,
        boards=last.boards,
        found=_found(last.boards),
        ms=coach.typical_ms(last.boards),
        ms_before=coach.typical_ms(alike[-1]) if alike else None,
        focus_before=replace(history, rounds=earlier).plan().focus,
        kinds=rows,
    )


def personal_data(user: User) -> dict[str, Any]:
    """Without the board in play, whose target would be a clue."""
    rounds = [
        {
            "level": each.level,
            "ended_at": each.ended_at,
            "boards": [
                {"target": str(LABELS[target]), "set": cards, "ms": ms}
                for target, cards, ms in each.boards
            ],
        }
        for each in user.training_rounds.all()
    ]
    return {"training": rounds}


def _found(boards: coach.Boards) -> int:
    return sum(board.ms is not None for board in boards)
