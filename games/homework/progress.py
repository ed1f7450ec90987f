"""How far pupils have got with tasks. It is counted from their stored games at each reading.

So a changed task, a changed time zone and a voided result need no counter to be corrected.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db import models
from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.engine.formats import RACE
from games.learn.tutorial import STEPS
from games.models import (
    Membership,
    Origin,
    Outcome,
    Participant,
    Task,
    TaskKind,
    TutorialStep,
    Verdict,
)


class State(models.TextChoices):
    NOT_STARTED = "not_started", pgettext_lazy("homework", "Not started")
    PARTLY_DONE = "partly_done", pgettext_lazy("homework", "Partly done")
    DONE = "done", pgettext_lazy("homework", "Done")
    LATE = "late", pgettext_lazy("homework", "Late")
    DONE_LATE = "done_late", pgettext_lazy("homework", "Done late")
    EXCUSED = "excused", pgettext_lazy("homework", "Joined later")


class Work(NamedTuple):
    """A game, or a step of the tutorial."""

    ended_at: datetime
    game_id: int = 0
    game: str = ""
    puzzle_day: date | None = None


@dataclass(frozen=True)
class Progress:
    task: Task
    pupil: User
    work: list[Work]
    """Oldest first, and no more than the task needs."""
    needed: int
    state: State

    @property
    def is_complete(self) -> bool:
        return len(self.work) == self.needed

    @property
    def completed_at(self) -> datetime | None:
        return self.work[-1].ended_at if self.is_complete else None

    @property
    def done(self) -> int:
        """Out of the task's count, in which the whole tutorial is one."""
        return int(self.is_complete) if self.task.kind == TaskKind.TUTORIAL else len(self.work)

    @property
    def games(self) -> list[str]:
        return [each.game for each in self.work if each.game]


class Row(NamedTuple):
    pupil: User
    cells: list[Progress]
    """One for each task."""


def finished_games() -> QuerySet[Participant]:
    """Those that are work. It takes a Set, unless classmates could get to every one first."""
    shared_with_class = Q(game__club__isnull=False, is_starter=True) & ~Q(game__format=RACE.key)
    return (
        Participant.objects.filter(
            Q(has_left=False, exit="") | Q(has_cleared=True),
            Q(points__gt=0) | shared_with_class,
            game__outcome=Outcome.COMPLETED,
            is_program=False,
        )
        .exclude(game__origin=Origin.CHOSEN)
        .exclude(result__verdict=Verdict.VOID)
    )


def tabulate(tasks: Sequence[Task], pupils: Sequence[Membership]) -> list[Row]:
    """Two queries, for any number of one class's tasks and pupils."""
    work = _read_work(tasks, [each.user_id for each in pupils]) if tasks else {}
    deadlines, now = {task: task.deadline for task in tasks}, timezone.now()

    def progress(task: Task, pupil: Membership) -> Progress:
        own = _towards(task, work.get((pupil.user_id, _subject(task)), []))
        needed = len(STEPS) if task.kind == TaskKind.TUTORIAL else task.count
        own, deadline = own[:needed], deadlines[task]
        has_joined_later = pupil.joined_at >= deadline
        if len(own) == needed:
            is_in_time = own[-1].ended_at < deadline or has_joined_later
            state = State.DONE if is_in_time else State.DONE_LATE
        elif now >= deadline:
            state = State.EXCUSED if has_joined_later else State.LATE
        else:
            state = State.PARTLY_DONE if own else State.NOT_STARTED
        return Progress(task, pupil.user, own, needed, state)

    return [Row(pupil.user, [progress(task, pupil) for task in tasks]) for pupil in pupils]


# What some work counts towards: a mode's key, the daily puzzle, or the id of one task.
Subject = str | int


def _subject(task: Task) -> Subject:
    if task.kind == TaskKind.GAMES:
        return task.mode
    return Origin.DAILY if task.kind == TaskKind.DAILY else task.pk


def _towards(task: Task, work: list[Work]) -> list[Work]:
    if task.kind in (TaskKind.DECK, TaskKind.TUTORIAL):  # That work was done for this very task.
        return work
    since = [each for each in work if each.game_id > task.last_game_before]
    if task.kind == TaskKind.GAMES:
        return since
    days: dict[date | None, Work] = {}
    for each in since:
        days.setdefault(each.puzzle_day, each)
    return list(days.values())


def _read_work(tasks: Sequence[Task], user_ids: list[int]) -> dict[tuple[int, Subject], list[Work]]:
    same_deck = Task.objects.filter(
        club=tasks[0].club_id, mode=OuterRef("game__mode"), deck=OuterRef("game__deck")
    )
    games = (
        finished_games()
        .filter(user__in=user_ids, game__gt=min(task.last_game_before for task in tasks))
        # Five old puzzles in one evening aren't the daily on five days.
        .filter(Q(game__puzzle_day=None) | Q(game__ended_at__lt=F("game__puzzle_deadline")))
        .annotate(
            task=Case(When(game__origin=Origin.HOMEWORK, then=Subquery(same_deck.values("pk")[:1])))
        )
        .order_by("game__ended_at", "game")
        .values_list(
            *("user", "task", "game__mode"),
            *("game__ended_at", "game", "game__slug", "game__puzzle_day"),
        )
    )
    work: defaultdict[tuple[int, Subject], list[Work]] = defaultdict(list)
    for user_id, task_id, mode, *facts in games:
        game = Work(*facts)
        work[user_id, Origin.DAILY if game.puzzle_day else mode].append(game)
        if task_id:
            work[user_id, task_id].append(game)
    steps = TutorialStep.objects.filter(task__in=tasks, user__in=user_ids).order_by("pk")
    for user_id, task_id, solved_at in steps.values_list("user", "task", "solved_at"):
        work[user_id, task_id].append(Work(solved_at))
    return work
