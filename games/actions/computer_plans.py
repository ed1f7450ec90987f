"""Keeps each computer's next move on its score, and the earliest of them on the room."""

from datetime import timedelta
from random import SystemRandom

from games.actions.changes import Change
from games.engine import computers
from games.models import Score, Seat
from games.push.rooms import Part
from games.queries.room_state import present_seats


def plan_computer_moves(change: Change, seats: list[Seat] | None = None) -> None:
    room = change.room
    seats = present_seats(room) if seats is None else seats
    levels = {seat.user_id: seat.level for seat in seats if seat.level}
    has_company = any(seat.is_online and not seat.level for seat in seats)
    due = []
    if levels and has_company and room.is_playing and room.game and not room.game.paused_at:
        table = room.game.table
        valid = set(map(frozenset, table.valid_claims()))
        for score in Score.objects.filter(game=room.game_id):
            if score.user_id not in levels:
                continue
            # It starts again when its cards are taken, and after any break.
            if not (room.moves_at and score.plan_at and frozenset(score.plan) in valid):
                score.plan, seconds = computers.plan(table, levels[score.user_id], SystemRandom())
                score.plan_at = change.now + timedelta(seconds=seconds)
                score.save(update_fields=["plan", "plan_at"])
            due.append(score.plan_at)
    if (moves_at := min(due, default=None)) != room.moves_at:
        room.moves_at = moves_at
        if not change.move:  # Workers learn of a due time from a push.
            change.redraw(Part.STATE)
