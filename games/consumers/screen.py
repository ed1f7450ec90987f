from typing import Any

from accounts.sanctions import require_not_banned
from games import actions
from games.actions.rooms.refusals import not_in_room
from games.consumers import database
from games.consumers.commands import ROOM_COMMANDS
from games.consumers.rooms import RoomConsumer
from games.events import room_topic
from games.rendering.rooms.screen import ScreenPush


class ScreenConsumer(RoomConsumer):
    """The big screen's socket. It needs no seat, except where only members may look."""

    commands = {name: ROOM_COMMANDS[name] for name in ("start", "watch")}
    push_class = ScreenPush

    async def admit(self) -> str:
        if self.user:
            await database.write(require_not_banned, self.user)
        typed = self.scope["url_route"]["kwargs"]["code"]
        room, seat = await database.write(
            actions.find_room, typed, user=self.user, address=self.address
        )
        # It is by their seat that someone who is removed from a club loses their sockets.
        if seat is None and room.club_id:
            raise not_in_room()
        await database.write_room(room.code, actions.visit, room, seat, is_page_load=True)
        self.code, self.seat_id = room.code, seat.pk if seat else None
        return room_topic(room.code)

    async def websocket_round_trip(self, message: dict[str, Any]) -> None:
        """Nobody plays on it, so nobody should wait for its line."""

    async def announce(self, html: str) -> None:
        """The site's notice, and everyone's ping, are for players."""
