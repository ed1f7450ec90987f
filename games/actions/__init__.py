"""Every write. Pages, sockets, the API and the admin all call these, and nothing else writes."""

from games.actions.claims import claim
from games.actions.people import rename
from games.actions.play import end_game, start_game
from games.actions.presence import catch_up, mark_online, stamp_seen, visit
from games.actions.rooms import close_room, configure_room, create_room, play_solo
from games.actions.seats import join_room, kick, leave_room

__all__ = [
    "catch_up",
    "claim",
    "close_room",
    "configure_room",
    "create_room",
    "end_game",
    "join_room",
    "kick",
    "leave_room",
    "mark_online",
    "play_solo",
    "rename",
    "stamp_seen",
    "start_game",
    "visit",
]
