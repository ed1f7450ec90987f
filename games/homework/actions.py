"""A teacher sets, changes and withdraws tasks. A pupil starts them."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.refusals import Refused, forbidden, invalid
from accounts.requests import rate_limits
from games.clubs.actions.changes import changing_club, organising
from games.clubs.queries import require_class
from games.core.actions.games import shuffled_deck
from games.core.actions.rooms import clean_option, play_known_deck, play_solo
from games.engine import MODES
from games.homework.queries import class_of, find_task, tries_at_deck
from games.learn.tutorial import STEPS
from games.models import Club, Game, Origin, Participant, Room, Task, TaskKind, UnrankedReason
from games.solo.actions import play_daily


def set_task(
    club: Club,
    *,
    by: User,
    kind: str,
    due_on: date,
    mode: str | None = None,
    count: int | None = None,
) -> Task:
    """A mode or a count is ignored by the kinds that have none."""
    with organising(club, by):
        require_class(club)
        task = Task(club=club, kind=_clean_kind(kind), set_at=timezone.now())
        task.last_game_before = Game.objects.aggregate(last=Max("pk", default=0))["last"]
        task.due_on = _clean_due_date(club, due_on)
        if task.has_mode:
            task.mode = clean_option("mode", mode or "normal")
        if task.has_count and count is not None:
            task.count = _clean_count(count)
        if task.kind == TaskKind.DECK:
            task.deck = shuffled_deck(MODES[task.mode])
        if club.tasks.count() >= Task.MAX_FOR_A_CLASS:
            detail = _("A class can have %(most)d tasks. Withdraw an old one first.")
            raise Refused("too_many_tasks", detail % {"most": Task.MAX_FOR_A_CLASS})
        task.save()
    return task


def change_task(
    task: Task,
    *,
    by: User,
    kind: str | None = None,
    due_on: date | None = None,
    mode: str | None = None,
    count: int | None = None,
) -> Task:
    """Change what is given. Work still counts from when the task was first set."""
    with organising(club := task.club, by):
        task = find_task(club, task.pk)
        mode = clean_option("mode", mode) if mode and task.has_mode else task.mode
        is_another_deck = task.kind == TaskKind.DECK and mode != task.mode
        if is_another_deck or _clean_kind(kind or task.kind) != task.kind:
            detail = _("That would be a different task. Withdraw this one, and set another.")
            raise invalid("different_task", detail)
        task.mode = mode
        if due_on and due_on != task.due_on:
            task.due_on = _clean_due_date(club, due_on)
        if task.has_count and count is not None:
            task.count = _clean_count(count)
        task.save()
    return task


def withdraw_task(task: Task, *, by: User) -> None:
    """The games that were played for it stay."""
    with organising(task.club, by):
        find_task(task.club, task.pk).delete()


def _clean_kind(kind: str) -> str:
    if (kind := kind.strip().lower()) not in TaskKind.values:
        detail = _("The kinds of homework are: %(keys)s.")
        raise invalid("bad_kind", detail % {"keys": ", ".join(TaskKind.values)})
    return kind


def _clean_due_date(club: Club, due_on: date) -> date:
    if not club.today <= due_on <= club.today + Task.MAX_NOTICE:
        raise invalid("bad_due_on", _("Choose a due date between today and a year from now."))
    return due_on


def _clean_count(count: int) -> int:
    if not 1 <= count <= Task.MAX_COUNT:
        detail = _("Choose a number from 1 to %(most)d.")
        raise invalid("bad_count", detail % {"most": Task.MAX_COUNT})
    return count


def start_task(task: Task, *, by: User, address: str) -> tuple[Room | None, str]:
    """Returns the room to play in, which the tutorial doesn't have, and the page to go to."""
    if not ((pupil := class_of(by)) and pupil.club_id == task.club_id):
        raise _not_a_pupil()
    match task.kind:
        case TaskKind.GAMES:
            room = _play_game(task, by, address)
        case TaskKind.DECK:
            room = _play_deck(task, by, address)
        case TaskKind.DAILY:
            room = play_daily(by=by, address=address)
        case _:
            solved = set(task.steps.filter(user=by).values_list("number", flat=True))
            step = min(set(range(1, len(STEPS) + 1)) - solved, default=1)
            return None, reverse("learn-tutorial", query={"step": step})
    return room, room.get_absolute_url()


def _play_game(task: Task, pupil: User, address: str) -> Room:
    """A new game would end the one that they are halfway through."""
    with changing_user(pupil):
        own = pupil.participations.filter(
            game__gt=task.last_game_before, game__mode=task.mode, game__origin=Origin.SHUFFLE
        )
        running = _room_still_playing(own.filter(game__club=None))
        return running or play_solo(by=pupil, mode=task.mode, address=address)


def _play_deck(task: Task, pupil: User, address: str) -> Room:
    with changing_user(pupil):  # Two taps must not make two tries.
        earlier = tries_at_deck(task, pupil)
        if running := _room_still_playing(earlier):
            return running
        game = Game(mode=task.mode, deck=task.deck, origin=Origin.HOMEWORK)
        if earlier.exists():
            game.unranked_reason = UnrankedReason.REPLAY
        return play_known_deck(game, by=pupil, address=address)


def _room_still_playing(parts: QuerySet[Participant]) -> Room | None:
    running = parts.filter(game__ended_at=None, has_left=False)
    return Room.objects.filter(game__in=running.values("game")).last()


def solve_tutorial_step(*, by: User, number: int, places: Sequence[int]) -> None:
    """`places` are those of the cards that they picked, so a step that was skipped can't count."""
    if (pupil := class_of(by)) is None:
        raise _not_a_pupil()
    if not STEPS[number - 1].is_solved_by(places):
        raise invalid("not_solved", _("Solve this step first."))
    rate_limits.ROOM_CHANGES.spend(by.pk)  # It locks the room in which the class may be playing.
    with changing_club(pupil.club, by):
        if class_of(by) is None:  # They have just been removed.
            raise _not_a_pupil()
        for task in pupil.club.tasks.filter(kind=TaskKind.TUTORIAL):
            task.steps.get_or_create(user=by, number=number, defaults={"solved_at": timezone.now()})


def _not_a_pupil() -> Refused:
    return forbidden("not_a_pupil", _("Only the class’s pupils can do its homework."))
