"""What moderators do. Each action checks its moderator and is written to the audit log."""

from games.actions.moderation.chat import delete_message, delete_recent_messages
from games.actions.moderation.clubs import (
    close_club,
    close_tournament,
    rename_club,
    rename_tournament,
)
from games.actions.moderation.people import (
    ban,
    lift_ban,
    lift_mute,
    mute,
    release_name,
    reset_name,
    set_moderator,
)
from games.actions.moderation.reports import RULINGS, rulings_for, settle_report
from games.actions.moderation.results import rule_on_result
from games.actions.moderation.rooms import close_room, make_private, remove_player, watch_room
from games.actions.moderation.site import add_word, announce, end_announcement, remove_word

__all__ = [
    "RULINGS",
    "add_word",
    "announce",
    "ban",
    "close_club",
    "close_room",
    "close_tournament",
    "delete_message",
    "delete_recent_messages",
    "end_announcement",
    "lift_ban",
    "lift_mute",
    "make_private",
    "mute",
    "release_name",
    "remove_player",
    "remove_word",
    "rename_club",
    "rename_tournament",
    "reset_name",
    "rule_on_result",
    "rulings_for",
    "set_moderator",
    "settle_report",
    "watch_room",
]
