"""Every write to rooms, games and records. Pages, sockets, the API and the admin call these."""

from games.actions import moderation
from games.actions.challenges import make_challenge, take_up_challenge, try_deck
from games.actions.chat import say
from games.actions.computers.seats import add_computer, play_computer_meanwhile, play_the_computer
from games.actions.daily import play_daily
from games.actions.play.claims import claim
from games.actions.play.games import end_game, start_game
from games.actions.play.memory import turn
from games.actions.play.practice import hint, set_paused
from games.actions.play.restarts import restart_game
from games.actions.play.watching import watch_board
from games.actions.results.rebuilding import rebuild_all_statistics, rebuild_statistics
from games.actions.rooms.access import find_room
from games.actions.rooms.downtime import beat
from games.actions.rooms.handing_over import hand_over
from games.actions.rooms.hands import set_hand
from games.actions.rooms.lifecycle import (
    close_room,
    create_room,
    play_solo,
    quick_play,
)
from games.actions.rooms.options import configure_room
from games.actions.rooms.presence import catch_up, mark_online, stamp_seen, visit
from games.actions.rooms.rematches import ask_for_rematch
from games.actions.rooms.round_trips import stamp_round_trips
from games.actions.rooms.seats import join_room, kick, leave_room
from games.actions.safety import block, report, unblock
from games.actions.tidying import tidy

__all__ = [
    "add_computer",
    "ask_for_rematch",
    "beat",
    "block",
    "catch_up",
    "claim",
    "close_room",
    "configure_room",
    "create_room",
    "end_game",
    "find_room",
    "hand_over",
    "hint",
    "join_room",
    "kick",
    "leave_room",
    "make_challenge",
    "mark_online",
    "moderation",
    "play_computer_meanwhile",
    "play_daily",
    "play_solo",
    "play_the_computer",
    "quick_play",
    "rebuild_all_statistics",
    "rebuild_statistics",
    "report",
    "restart_game",
    "say",
    "set_hand",
    "set_paused",
    "stamp_round_trips",
    "stamp_seen",
    "start_game",
    "take_up_challenge",
    "tidy",
    "try_deck",
    "turn",
    "unblock",
    "visit",
    "watch_board",
]
