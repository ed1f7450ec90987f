from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.refusals import require_valid
from accounts.requests.sessions import require_user, signed_in, user_or_new_guest
from games.core.actions.insights import kinds_of
from games.core.words import colours_of, explain
from games.engine import Cards
from games.learn.forms import TrainingAnswerForm
from games.learn.training import actions, coach, queries
from games.models import TrainingRound
from games.records.insights import LABELS


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    history = queries.history_of(user) if user else queries.History()
    current = queries.open_round(user) if user else None
    level = current.level if current else history.level
    last, focus = queries.summarise_last_round(history), history.plan().focus
    dropped = last.focus_before if last and last.focus_before != focus else None
    context = {
        "current": current,
        "last": last,
        "level": level,
        "levels": coach.CARDS_AT_LEVEL,
        "size": coach.CARDS_AT_LEVEL[level],
        "total": coach.BOARDS_A_ROUND,
        "quick_ms": coach.QUICK_MS,
        "to_go_up": coach.BOARDS_A_ROUND - coach.SHOWN_TO_GO_UP,
        "focus": None if focus is None else LABELS[focus],
        "dropped_focus": None if dropped is None else LABELS[dropped],
    }
    return render(request, "learn/training/overview.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    actions.start_round(by=user_or_new_guest(request))
    return redirect("learn-training-round")


@require_safe
@never_cache
def round_page(request: HttpRequest) -> HttpResponse:
    """It comes without cards, and asks for them once it can be seen. That starts the clock."""
    user = signed_in(request)
    if not user or not (current := queries.open_round(user)):
        return redirect("learn-training")
    return render(request, "learn/training/round.html", _progress(current))


@require_POST
def deal(request: HttpRequest) -> HttpResponse:
    return _reply(request, actions.deal_board(by=require_user(request)))


@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    user, given = require_user(request), require_valid(TrainingAnswerForm(request.POST))
    turn = actions.answer_board(by=user, board=given["board"], cards=given["card"])
    return _reply(request, turn, given["board"])


def _reply(request: HttpRequest, turn: actions.Turn | None, answered: Cards = ()) -> HttpResponse:
    if turn is None or turn.round.ended_at:
        # The round's page now leads to the results, which so take its place in the history.
        return HttpResponseClientRefresh()
    kinds = kinds_of(turn.shown.cards) if turn.shown else ()
    context = _progress(turn.round) | {
        "turn": turn,
        "board": answered if turn.shown else turn.round.board,
        "flaw": turn.flaw and explain(turn.flaw, colours_of(request.user)),
        "differences": [LABELS[kind] for kind in kinds[1:]],
    }
    return render(request, "learn/training/turn.html", context)


def _progress(current: TrainingRound) -> dict[str, object]:
    return {
        "level": current.level,
        "played": current.boards,
        "to_come": range(coach.BOARDS_A_ROUND - len(current.played)),
        "total": coach.BOARDS_A_ROUND,
    }
