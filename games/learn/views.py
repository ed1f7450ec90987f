"""The pages that teach the game. Each step has its own address, so Back and reload just work."""

import random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.refusals import require_valid
from games.core.rendering.modes import FAMILIES
from games.core.words import NAMES, colours_of
from games.engine import MODES, Cards, Mode, deal, third_card
from games.learn.forms import PickedCardsForm, StepForm
from games.learn.tutorial import STEPS, exercise_context

NORMAL = MODES["normal"]


@require_safe
def step(request: HttpRequest) -> HttpResponse:
    number = require_valid(StepForm(request.GET))["step"]
    context = {"number": number, "steps": STEPS}
    if number > len(STEPS):
        return render(request, "learn/tutorial/end.html", context)
    context |= exercise_context(STEPS[number - 1], colours_of(request.user))
    return render(request, "learn/tutorial/step.html", context)


@require_safe
def basics(request: HttpRequest) -> HttpResponse:
    context = {"deck": NORMAL.deck, "colours": _colour_names(request)}
    return render(request, "learn/basics.html", context)


@require_safe
def verdict(request: HttpRequest) -> HttpResponse:
    cards = require_valid(PickedCardsForm(request.GET))["card"]
    third = third_card(*cards) if len(cards) == 2 else None
    return render(request, "learn/basics.html#picked", {"cards": cards, "third": third})


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/strategy.html", {"colours": _colour_names(request)})


@require_safe
def modes(request: HttpRequest) -> HttpResponse:
    examples = {family: [(mode, *_example(mode)) for mode in family.modes] for family in FAMILIES}
    return render(request, "learn/modes.html", {"examples": examples})


def _colour_names(request: HttpRequest) -> list[str]:
    return [str(NAMES[colour]) for colour in colours_of(request.user)]


def _example(mode: Mode) -> tuple[Cards, Cards]:
    """The cards that a chain carries over from a first move, and a claim that scores next."""
    chance = random.Random(mode.key)  # noqa: S311
    table = deal(mode, chance.sample(mode.deck, len(mode.deck)))
    table = table.claim(table.valid_claims()[0])
    return table.previous, table.valid_claims()[0]
