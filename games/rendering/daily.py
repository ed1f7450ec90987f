from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games.models import Game, Result
from games.rendering.clock import clock

SQUARES = ((10_000, "🟩"), (30_000, "🟨"), (60_000, "🟧"))


def share_text(result: Result, why_unranked: str) -> str:
    """Times alone, so that it spoils nothing. `share_path` goes after it."""
    squares = "".join(next((s for most, s in SQUARES if ms < most), "🟥") for ms in result.find_ms)
    title = f"{settings.SITE_NAME}, {result.game.puzzle_day}"
    time = f"{squares} {clock(result.game.duration_ms)}"
    return "\n".join(filter(None, (title, time, why_unranked)))


def share_path(game: Game) -> str:
    is_today = game.puzzle_day == timezone.localdate()
    return reverse("daily", query=None if is_today else {"day": str(game.puzzle_day)})
