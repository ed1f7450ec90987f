"""The address says everything about these pages, so a reload or a reprint shows the same boards."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.refusals import require_valid
from games.core.words import NAMES, colours_of
from games.engine import MODES
from games.learn.classroom.boards import (
    BOARD_SIZES,
    BOARDS_A_PAGE,
    LAST_BOARD,
    LAST_SEED,
    MAX_PAGES,
    MAX_SETS,
    make_board,
)
from games.learn.classroom.forms import ProjectorForm, WorksheetForm


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    context = {
        "modes": [MODES[key] for key in BOARD_SIZES],
        "set_counts": range(1, MAX_SETS + 1),
        "page_counts": range(1, MAX_PAGES + 1),
    }
    return render(request, "learn/classroom/choose.html", context)


@require_safe
def projector(request: HttpRequest) -> HttpResponse:
    series = require_valid(ProjectorForm(request.GET))
    number = series.pop("board")
    if not request.GET.get("seed"):
        return _with_new_seed("learn-projector", series)
    context = {"board": make_board(number, **series), "following": number % LAST_BOARD + 1}
    return render(request, "learn/classroom/projector.html", context | series)


@require_safe
def worksheet(request: HttpRequest) -> HttpResponse:
    series = require_valid(WorksheetForm(request.GET))
    if not request.GET.get("seed"):
        return _with_new_seed("learn-worksheet", series)
    count = series.pop("pages") * BOARDS_A_PAGE
    boards = [make_board(number, **series) for number in range(1, count + 1)]
    context = {
        "boards": boards,
        "pages": [
            boards[start : start + BOARDS_A_PAGE] for start in range(0, count, BOARDS_A_PAGE)
        ],
        "colours": {str(ink): NAMES[name] for ink, name in enumerate(colours_of(request.user))},
    }
    return render(request, "learn/classroom/worksheet.html", context | series)


def _with_new_seed(page: str, choices: dict[str, str | int]) -> HttpResponse:
    return redirect(reverse(page, query=choices | {"seed": secrets.randbelow(LAST_SEED) + 1}))
