from datetime import timedelta

from django.db.models import F, Min

from games.models import Outcome, Room, Status, UnrankedReason, Verdict


def best_time_together(room: Room) -> int | None:
    """In the room's mode and in milliseconds, leaving out the game on show."""
    if not room.format_rules.is_cooperative:
        return None
    games = room.games.filter(
        mode=room.mode, outcome=Outcome.COMPLETED, unranked_reason=UnrankedReason.TOGETHER
    ).exclude(participants__result__verdict=Verdict.VOID)
    if room.status == Status.FINISHED:
        games = games.exclude(pk__in=[room.game_id])
    best = games.aggregate(time=Min(F("ended_at") - F("started_at")))["time"]
    return None if best is None else int(best // timedelta(milliseconds=1))
