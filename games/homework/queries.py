"""A class's homework, as its teachers and each of its pupils may see it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names.alphabet import alphabetical
from accounts.refusals import Refused, missing
from games.core.queries.privacy import memberships_of
from games.homework.progress import Progress, Row, State, tabulate
from games.models import Club, Membership, Origin, Participant, Task

RECENT = timedelta(hours=1)
MOST_AT_A_GLANCE = 3


def tasks_of(club: Club) -> QuerySet[Task]:
    """The last to be due comes first."""
    return club.tasks.defer("deck").order_by("-due_on", "-pk")


def find_task(club: Club, task_id: int) -> Task:
    if task := club.tasks.filter(pk=task_id).first():
        return task
    raise no_such_task()


def no_such_task() -> Refused:
    return missing("no_such_task", _("There is no such homework. It may have been withdrawn."))


def table_for(viewer: Membership, tasks: Sequence[Task]) -> list[Row]:
    """A teacher gets every pupil's row, by name. A pupil gets only their own."""
    pupils = viewer.club.memberships.filter(user__is_pupil=True).select_related("user")
    if not viewer.is_organiser:
        pupils = pupils.filter(pk=viewer.pk)
    return tabulate(tasks, sorted(pupils, key=lambda each: alphabetical(each.user.username)))


class Total(NamedTuple):
    task: Task
    complete: int
    asked: int
    """Pupils who joined after the due date aren't."""


def totals(tasks: Sequence[Task], rows: Sequence[Row]) -> list[Total]:
    def total(place: int, task: Task) -> Total:
        asked = [row.cells[place] for row in rows if row.cells[place].state != State.EXCUSED]
        return Total(task, sum(cell.is_complete for cell in asked), len(asked))

    return [total(place, task) for place, task in enumerate(tasks)]


def class_of(pupil: User) -> Membership | None:
    return memberships_of(pupil).select_related("club", "user").first() if pupil.is_pupil else None


def own_homework(pupil: Membership) -> tuple[list[Progress], list[Progress]]:
    """What is still to do, and what is done. Work that can yet be in time comes first."""
    [row] = tabulate(list(tasks_of(pupil.club)), [pupil])
    to_do = [each for each in row.cells if not each.is_complete and each.state != State.EXCUSED]
    to_do.sort(key=lambda each: (each.state == State.LATE, each.task.due_on, each.task.pk))
    done = [each for each in row.cells if each.is_complete]
    return to_do, sorted(done, key=lambda each: each.work[-1].ended_at, reverse=True)


def at_a_glance(to_do: list[Progress], done: list[Progress]) -> list[Progress]:
    """What they have just worked on, and what is next. Something to do always has a place."""
    since = timezone.now() - RECENT

    def is_recent(cell: Progress) -> bool:
        return bool(cell.work) and cell.work[-1].ended_at > since

    ticked_off = list(filter(is_recent, done))[: MOST_AT_A_GLANCE - bool(to_do)]
    return (ticked_off + sorted(to_do, key=is_recent, reverse=True))[:MOST_AT_A_GLANCE]


def tries_at_deck(task: Task, user: User) -> QuerySet[Participant]:
    return user.participations.filter(
        game__origin=Origin.HOMEWORK, game__mode=task.mode, game__deck=task.deck
    )


def games_behind(cells: Sequence[Progress]) -> dict[tuple[int, str], Participant]:
    """Each pupil's part in each game that has counted, by their id and the game's."""
    played = Participant.objects.filter(
        user__in=[each.pupil for each in cells],
        game__slug__in={slug for each in cells for slug in each.games},
    )
    with_games = played.select_related("game").defer("game__deck")
    return {(each.user_id, each.game.slug): each for each in with_games}
