"""Endless drills. Nothing is at stake, so each form carries its own question and streak."""

import random
import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusals import require_valid
from games.core.words import colours_of, explain
from games.engine import MODES, Card, third_card
from games.learn.forms import AnswerForm

NORMAL = MODES["normal"]
OPTIONS = 6

chance = random.SystemRandom()


@require_safe
@never_cache
def set_or_not(request: HttpRequest) -> HttpResponse:
    pair = chance.sample(NORMAL.deck, 2)
    last = chance.choice([third_card(*pair), _near_misses(*pair)[0]])
    question = chance.sample([*pair, last], 3)
    return render(request, "learn/drill.html", _grade_answer(request) | {"question": question})


@require_safe
@never_cache
def find_the_third(request: HttpRequest) -> HttpResponse:
    pair = chance.sample(NORMAL.deck, 2)
    # The options are all one step from a common card, so the answer isn't the odd one out.
    third = third_card(*pair)
    centre = chance.choice(_neighbours(third))
    decoys = [card for card in _neighbours(centre) if card not in (*pair, third)]
    options = chance.sample([third, *chance.sample(decoys, OPTIONS - 1)], OPTIONS)
    context = _grade_answer(request) | {"question": pair, "options": options}
    return render(request, "learn/drill.html", context)


def _neighbours(card: Card) -> list[Card]:
    """The cards that differ from this one in a single feature."""
    return [
        other for other in NORMAL.deck if sum(a != b for a, b in zip(card, other, strict=True)) == 1
    ]


def _near_misses(first: Card, second: Card) -> list[Card]:
    cards = [card for card in _neighbours(third_card(first, second)) if card not in (first, second)]
    return chance.sample(cards, len(cards))


def _grade_answer(request: HttpRequest) -> dict[str, object]:
    """The verdict on the last answer, and the streak after it."""
    now = round(time.time() * 1000)
    if not request.GET:
        return {"asked_at": now, "streak": 0, "best": 0, "streak_ms": 0}
    given = require_valid(AnswerForm(request.GET))
    cards = given["cards"]
    found = NORMAL.pattern.diagnose(cards)
    flaw = explain(found, colours_of(request.user)) if found else None
    is_right = (flaw is None) == (given["answer"] != "no")
    streak = given["streak"] + 1 if is_right else 0
    streak_ms = given["streak_ms"] + max(now - given["asked_at"], 0) if is_right else 0
    was_choice = given["answer"] in cards
    solution = (*cards[:2], third_card(*cards[:2])) if flaw and was_choice else None
    return {
        "asked_at": now,
        "streak": streak,
        "best": max(streak, given["best"]),
        "streak_ms": streak_ms,
        "pace_ms": streak_ms // streak if streak else None,
        "last": {"cards": cards, "flaw": flaw, "is_right": is_right, "solution": solution},
    }
