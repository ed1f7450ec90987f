from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.queries.history import find_game


@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    record = find_game(slug)
    return render(request, "games/game.html", {"record": record, "game": record.game})
