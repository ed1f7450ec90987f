import csv
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts import rate_limits
from accounts.addresses import client_address
from accounts.models import User
from accounts.refusals import require_valid
from accounts.sessions import signed_in
from games.forms.records import HistoryForm, PageForm
from games.models import Participant
from games.queries.history import find_player, history, statistics_of, with_opponents
from games.queries.insights import Insights
from games.queries.paging import page_of
from games.views import charts

PAGE_SIZE = 15
CSV_COLUMNS = (
    *("player", "game", "ended_utc", "mode", "outcome", "players", "rank", "sets", "misses"),
    *("seconds", "rating_change", "verdict", "help", "opponents"),
)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = find_player(name)
    filters = require_valid(HistoryForm(request.GET))
    played = history(player, viewer=signed_in(request), **filters)
    page = page_of(played, require_valid(PageForm(request.GET))["page"], PAGE_SIZE)
    statistics = statistics_of(player)
    candidates = [row for row in statistics if filters["mode"] in ("", row.mode)]
    shown = max(candidates, key=lambda row: row.games, default=None)
    context = {
        "player": player,
        "statistics": statistics,
        "filters": filters,
        "shown": shown,
        "charts": charts.for_profile(shown) if shown else [],
        "insights": Insights.of(statistics) if player == request.user else None,
        "page": page,
    }
    return render(request, "players/profile.html", context)


@require_safe
def history_csv(request: HttpRequest, name: str) -> HttpResponse:
    player = find_player(name)
    filters = require_valid(HistoryForm(request.GET))
    played = with_opponents(history(player, viewer=signed_in(request), **filters))
    rate_limits.EXPORTS.spend(request.user.pk or client_address(request))
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{player} games.csv") or ""
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles accents.
    csv.writer(response).writerows([CSV_COLUMNS, *_csv_rows(player, played)])
    return response


def _csv_rows(player: User, played: QuerySet[Participant]) -> Iterator[tuple[object, ...]]:
    for participant in played.iterator(chunk_size=500):
        game, result = participant.game, participant.result
        opponents = (
            other.user.username for other in game.participants.all() if other != participant
        )
        yield (
            _as_text(player.username),
            game.slug,
            f"{game.ended_at:%Y-%m-%d %H:%M:%S}",
            game.mode,
            game.outcome,
            game.player_count,
            result.rank,
            participant.points,
            participant.misses,
            (participant.duration_ms or 0) / 1000,
            "" if result.shown_change is None else result.shown_change,
            result.verdict,
            game.unranked_reason,
            " / ".join(map(_as_text, opponents)),
        )


def _as_text(name: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
