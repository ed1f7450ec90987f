"""The teacher's table and forms, and the pupil's list."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.refusals import Refused, require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from games.clubs.views.clubs import club_page, own_membership
from games.clubs.views.pupils import teachers_membership
from games.core.forms import requested_page
from games.core.queries.privacy import no_such_club
from games.homework import actions, queries
from games.homework.forms import SolvedStepForm, TaskForm
from games.homework.progress import Progress, State
from games.models import Membership, Task, TaskKind
from games.records.spreadsheets import csv_file
from games.solo.daily import daily_date

TASKS_A_PAGE = 40
COLUMNS = ("pupil", "task", "title", "due_on", "state", "done", "count", "completed_at")


@require_safe
@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    membership = own_membership(request, slug)
    club = membership.club
    if not club.is_class:
        raise no_such_club()
    if not membership.is_organiser:
        to_do, done = queries.own_homework(membership)
        today = daily_date(membership.user)
        return club_page(
            request, membership, "homework/own.html", to_do=to_do, done=done, daily_date=today
        )
    page = requested_page(request, queries.tasks_of(club), TASKS_A_PAGE)
    tasks = list(page)
    rows = queries.table_for(membership, tasks)
    columns = queries.totals(tasks, rows)
    current = [each for each in reversed(columns) if each.task.days_left >= 0]
    context: dict[str, Any] = {"page": page, "columns": columns, "rows": rows, "current": current}
    return club_page(request, membership, "homework/table.html", **context)


@require_safe
@never_cache
def table_csv(request: HttpRequest, slug: str) -> HttpResponse:
    membership = teachers_membership(request, slug)
    rows = queries.table_for(membership, list(queries.tasks_of(membership.club)))
    lines = (_csv_line(cell) for row in rows for cell in row.cells)
    return csv_file(request, f"{membership.club} homework", COLUMNS, lines)


def _csv_line(cell: Progress) -> tuple[object, ...]:
    task, at = cell.task, cell.completed_at
    return (
        *(cell.pupil.username, task.pk, str(task), task.due_on, cell.state.value),
        *(cell.done, task.count, at and f"{at.astimezone(task.club.zone):%Y-%m-%d %H:%M}"),
    )


@require_safe
@never_cache
def task_page(request: HttpRequest, slug: str, task_id: int) -> HttpResponse:
    membership = teachers_membership(request, slug)
    task = queries.find_task(membership.club, task_id)
    cells = [row.cells[0] for row in queries.table_for(membership, [task])]
    played, counts = queries.games_behind(cells), Counter(cell.state for cell in cells)
    return club_page(
        request,
        membership,
        "homework/task.html",
        task=task,
        counts=[(state, counts[state]) for state in State if counts[state]],
        lines=[(cell, [played[cell.pupil.pk, game] for game in cell.games]) for cell in cells],
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_task(request: HttpRequest, slug: str) -> HttpResponse:
    membership = teachers_membership(request, slug)
    due_on = membership.club.today + timedelta(weeks=1)
    suggestion = Task(kind=TaskKind.GAMES, mode="normal", count=3, due_on=due_on)
    return _form_page(request, membership, suggestion, partial(actions.set_task, membership.club))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_task(request: HttpRequest, slug: str, task_id: int) -> HttpResponse:
    membership = teachers_membership(request, slug)
    task = queries.find_task(membership.club, task_id)
    return _form_page(request, membership, task, partial(actions.change_task, task))


def _form_page(
    request: HttpRequest, membership: Membership, task: Task, save: Callable[..., Task]
) -> HttpResponse:
    initial = {name: getattr(task, name) for name in TaskForm.base_fields}
    form, refusal = TaskForm(request.POST or None, initial=initial), None
    if form.is_valid():
        try:
            saved = save(by=require_user(request), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(saved)
        except Refused as error:
            refusal = error
    return club_page(request, membership, "homework/form.html", refusal, form=form, task=task)


@require_POST
def withdraw(request: HttpRequest, slug: str, task_id: int) -> HttpResponse:
    task = queries.find_task(teachers_membership(request, slug).club, task_id)
    actions.withdraw_task(task, by=require_user(request))
    messages.success(request, _("The homework has been withdrawn."))
    return redirect("homework", slug)


@require_POST
def start(request: HttpRequest, slug: str, task_id: int) -> HttpResponse:
    task = queries.find_task(own_membership(request, slug).club, task_id)
    _room, path = actions.start_task(
        task, by=require_user(request), address=client_address(request)
    )
    return redirect(path)


@require_POST
def solve_step(request: HttpRequest) -> HttpResponse:
    user, sent = require_user(request), require_valid(SolvedStepForm(request.POST))
    actions.solve_tutorial_step(by=user, number=sent["step"], places=sent["places"])
    return redirect(reverse("learn-tutorial", query={"step": sent["step"] + 1}))


@require_safe
@never_cache
def glance(request: HttpRequest) -> HttpResponse:
    """A room's page asks again after each game. With no news, its buttons are left alone."""
    context = glance_context(require_user(request))
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "homework/glance.html", context)


def glance_context(user: User) -> dict[str, Any]:
    pupil = queries.class_of(user)
    to_do, done = queries.own_homework(pupil) if pupil else ([], [])
    cells = queries.at_a_glance(to_do, done)
    return {
        "cells": cells,
        "to_do": len(to_do),
        "daily_date": daily_date(user) if cells else None,
        "shown": " ".join((str(len(to_do)), *map(_as_shown, cells))),
    }


def _as_shown(cell: Progress) -> str:
    task = cell.task
    return f"{task.pk}:{task.mode}:{task.due_on}:{len(cell.work)}/{cell.needed}:{cell.state}"
