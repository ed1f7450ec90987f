from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.refusals import require_valid
from accounts.requests.sessions import signed_in, viewer_zone
from games.core.forms import requested_page
from games.models import LeaderboardKind, Participant, Period, Statistics
from games.records import charts, progress, queries
from games.records.circles import requested_circle
from games.records.forms import ChartForm, HistoryForm, LeaderboardForm, PositionForm, RacerForm
from games.records.insights import Insights
from games.records.review import find_game, position_in
from games.records.spreadsheets import csv_file
from games.records.times_chart import TimesChart

PAGE_SIZE = 15
OPPONENTS_NAMED = 3
CSV_COLUMNS = (
    *("player", "game", "ended_utc", "mode", "outcome", "players", "rank", "sets", "misses"),
    *("seconds", "rating_change", "verdict", "help", "opponents"),
)
RESULT_WORDS = {
    "won": pgettext_lazy("a game’s result", "won"),
    "lost": pgettext_lazy("a game’s result", "lost"),
    "solo": pgettext_lazy("a game’s result", "solo"),
    "together": pgettext_lazy("a game’s result", "together"),
    "unfinished": pgettext_lazy("a game’s result", "unfinished"),
}
LINES_A_PAGE = 25


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    return _profile(request, queries.find_player(name))


@require_safe
@never_cache
def pupil_profile(request: HttpRequest, pupil_id: int) -> HttpResponse:
    return _profile(request, queries.find_pupil(pupil_id, signed_in(request)))


def _profile(request: HttpRequest, player: User) -> HttpResponse:
    filters = require_valid(HistoryForm(request.GET))
    period = progress.ChartPeriod(require_valid(ChartForm(request.GET))["period"])
    viewer, zone = signed_in(request), viewer_zone(request)
    is_own = viewer == player
    played = queries.history(player, viewer=viewer, **filters)
    with_names = queries.with_leaders(played, player, OPPONENTS_NAMED + 1)
    page = requested_page(request, with_names, PAGE_SIZE)
    statistics = queries.statistics_of(player)
    candidates = [row for row in statistics if filters["mode"] in ("", row.mode)]
    shown = max(candidates, key=lambda row: row.games, default=None)
    recent = shown.recent_results if shown else []
    context = {
        "player": player,
        "statistics": statistics,
        "filters": filters,
        "shown": shown,
        "recent_results": [(key, RESULT_WORDS[key]) for key in recent],
        "charts": charts.for_profile(shown, zone) if shown else [],
        "progress": _progress(shown, period, zone) if shown and shown.best_ms is not None else None,
        "insights": Insights.of(statistics) if is_own else None,
        "head_to_head": queries.head_to_head(viewer, player) if viewer and not is_own else None,
        "page": page,
        "games": [(each, *_company(each)) for each in page],
    }
    return render(request, "records/profile.html", context)


def _progress(row: Statistics, period: progress.ChartPeriod, zone: tzinfo) -> dict[str, Any]:
    times = progress.times_in(row, period)
    return {
        "period": period,
        "periods": progress.ChartPeriod.choices,
        "chart": TimesChart(times, zone) if any(time.ms is not None for time in times) else None,
        "averages": progress.averages_of(row),
        "months": progress.compare_months(row, zone),
        "faster_than": progress.faster_than_percent(row),
    }


def _company(participant: Participant) -> tuple[str, int]:
    """Links to a few of their teammates, or else opponents, and how many more there were."""
    game: Any = participant.game
    named = [each.user for each in game.leaders if each != participant][:OPPONENTS_NAMED]
    links = ((render_to_string("site/player_link.html", {"person": each}),) for each in named)
    count = team.size if (team := participant.team_score) else game.player_count
    return format_html_join(", ", "{}", links), count - len(named) - 1


@require_safe
def history_csv(request: HttpRequest, name: str) -> HttpResponse:
    player = queries.find_player(name)
    filters = require_valid(HistoryForm(request.GET))
    played = queries.with_opponents(queries.history(player, viewer=signed_in(request), **filters))
    return csv_file(request, f"{player} games", CSV_COLUMNS, _csv_rows(player, played))


def _csv_rows(player: User, played: QuerySet[Participant]) -> Iterator[tuple[object, ...]]:
    for participant in played.iterator(chunk_size=500):
        game, result = participant.game, participant.result
        others = (other for other in game.participants.all() if other != participant)
        opponents = (o.user.username for o in others if not o.team or o.team != participant.team)
        yield (
            player.username,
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
            " / ".join(opponents),
        )


@require_safe
@never_cache  # It may name pupils, on a device that they share.
def game_page(request: HttpRequest, slug: str, part: str = "") -> HttpResponse:
    record = find_game(slug, signed_in(request))
    if "player" in request.GET:
        form = RacerForm(request.GET, player_count=len(record.participants))
        record = replace(record, featured=record.participants[require_valid(form)["player"] - 1])
    number = require_valid(PositionForm(request.GET, move_count=len(record.board_moves)))["move"]
    player = record.participants.index(record.featured) + 1
    context = {
        "record": record,
        "game": record.game,
        "board_query": f"player={player}&" if record.game.format_rules.has_own_boards else "",
        "position": position_in(record, number),
        "chart": charts.race(record),
    }
    return render(request, f"records/game.html{part}", context)


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    circle = requested_circle(request)
    board = queries.Leaderboard.named(**require_valid(LeaderboardForm(request.GET)), circle=circle)
    page = requested_page(request, board.lines(), LINES_A_PAGE)
    user = signed_in(request)
    is_off_page = user and all(line.user_id != user.pk for line in page)
    context = {
        "board": board,
        "circle": circle,
        "page": page,
        "own_place": board.place_of(user) if user and is_off_page else None,
        "kinds": LeaderboardKind.choices,
        "periods": Period.choices,
    }
    return render(request, "records/leaderboards.html", context)
