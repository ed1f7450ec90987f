"""This app's part of a person's data download."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.models import Move


def personal_data(user: User) -> dict[str, Any]:
    moves: dict[int, list[dict[str, Any]]] = {}
    for move in Move.objects.filter(score__user=user).values("score", "number", "cards", "ms"):
        moves.setdefault(move["score"], []).append({k: v for k, v in move.items() if k != "score"})
    return {
        "messages": list(user.messages.values("text", "created_at")),
        "reports_made": list(user.reports_made.values("topic", "reason", "created_at")),
        "rooms": list(user.seats.values("role", "wins", "joined_at", code=F("room__code"))),
        "statistics": list(
            user.statistics.values("mode", "games", "wins", "sets", "best_ms", "mu")
        ),
        "rating_changes": list(user.rating_changes.values("mode", "mu", "sigma", "created_at")),
        "games": [
            {
                "id": score.game.slug,
                "mode": score.game.mode,
                "started_at": score.game.started_at,
                "ended_at": score.game.ended_at,
                "outcome": score.game.outcome,
                "rank": score.rank,
                "score": score.points,
                "misses": score.misses,
                "verdict": score.verdict,
                "moves": moves.get(score.pk, []),
            }
            for score in user.scores.select_related("game").order_by("game")
        ],
    }
