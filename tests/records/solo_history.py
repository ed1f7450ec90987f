"""Long runs of solo games, stored in bulk, and the arithmetic that their figures must match."""

from datetime import timedelta
from math import inf
from statistics import mean

from django.utils import timezone

from games.core.actions.rebuilding import finish_pending_rebuilds
from games.management.commands.seed import insert
from games.models import Board, Game, Outcome, Participant, PendingRebuild, Result
from tests.support.pages import html

LEFT_OUT = {5: 1, 12: 1, 50: 3, 100: 5}


def store_times(user, all_ms, *, until=None, apart=timedelta(hours=1), mode="normal"):
    """None is a game that was ended after a find. Returns the games."""
    until, games = until or timezone.now(), []
    for place, ms in enumerate(all_ms, start=1):
        ended_at = until - apart * (len(all_ms) - place)
        game = Game(mode=mode, deck=(), player_count=1, ended_at=ended_at)
        game.started_at = ended_at - timedelta(milliseconds=ms or 9000)
        game.outcome = Outcome.COMPLETED if ms else Outcome.ENDED_EARLY
        games.append(game)
    insert(Game, games, "slug")
    boards = insert(Board, [Board(game=game, cards_left=0) for game in games], "game_id")
    played = [Participant(game=board.game, board=board, user=user, points=1) for board in boards]
    insert(Participant, played, "game_id")
    Result.objects.bulk_create(Result(participant=each, rank=1) for each in played)
    PendingRebuild.objects.create(user=user, due_at=timezone.now())
    finish_pending_rebuilds()
    return games


def running_averages(size, all_ms):
    """After each game."""

    def after(count):
        if count < size:
            return None
        ranked = sorted(ms or inf for ms in all_ms[count - size : count])
        kept = ranked[LEFT_OUT[size] : -LEFT_OUT[size]]
        return None if inf in kept else round(mean(kept))

    return [after(count) for count in range(1, len(all_ms) + 1)]


def expected_averages(all_ms):
    """As the API names them."""
    figures = {}
    for size in LEFT_OUT:
        averages = running_averages(size, all_ms)
        figures[f"average_of_{size}_ms"] = averages[-1]
        figures[f"best_average_of_{size}_ms"] = min(filter(None, averages), default=None)
    return figures


def expected_dots(slugs, all_ms):
    averages = running_averages(12, all_ms)
    return [
        (place + 1, slug, ms, averages[place], min(filter(None, all_ms[: place + 1])))
        for place, (slug, ms) in enumerate(zip(slugs, all_ms, strict=True))
        if ms
    ]


def dots(response):
    """Each one's number, game and time, with the average of 12 and the best time after it."""
    chart = html(response).css_first("#times-chart")
    rows = (dot.split(" ") for dot in chart.attributes["data-dots"].split(",")) if chart else ()
    return [
        (int(number), game, int(ms), int(average) if average else None, int(best))
        for _x, _y, number, game, _ended, ms, average, best in rows
    ]
