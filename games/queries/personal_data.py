"""Everything that the site stores about one person."""

from typing import Any

from django.db.models import F

from accounts.models import User
from games.models import Move


def personal_data(user: User) -> dict[str, Any]:
    moves: dict[int, list[dict[str, Any]]] = {}
    for move in Move.objects.filter(score__user=user).values("score", "number", "cards", "ms"):
        moves.setdefault(move["score"], []).append({k: v for k, v in move.items() if k != "score"})
    return {
        "name": user.username,
        "email": user.email,
        "colour": user.colour,
        "preferences": user.preferences,
        "is_guest": user.is_guest,
        "joined_at": user.date_joined,
        "last_login": user.last_login,
        "last_seen": user.last_seen,
        "last_address": user.last_address,
        "ban": {"until": user.banned_until, "reason": user.ban_reason},
        "mute": {"until": user.muted_until, "reason": user.mute_reason},
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "messages": list(user.messages.values("text", "created_at")),
        "reports_made": list(user.reports_made.values("topic", "reason", "created_at")),
        "tokens": list(user.tokens.values("label", "created_at", "last_used_on")),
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
