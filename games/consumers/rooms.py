from functools import partial
from typing import Any

from accounts.sanctions import require_not_banned
from accounts.sessions import not_signed_in
from games import actions
from games.actions.play.memory import Turn
from games.actions.play.practice import Hint
from games.actions.rooms.refusals import not_in_room
from games.consumers import database
from games.consumers.base import LiveConsumer
from games.consumers.commands import ROOM_COMMANDS, Caller, Command
from games.consumers.hub import hub
from games.consumers.room_feed import Push, RoomFeed
from games.events import room_topic
from games.rendering.messages import render_hint
from games.rendering.rooms.html import PagePush


class RoomConsumer(LiveConsumer):
    """The room page's socket, which speaks HTML."""

    commands = ROOM_COMMANDS
    push_class: type[Push] = PagePush
    code: str

    async def admit(self) -> str:
        if self.user is None:
            raise self.scope.get("refusal") or not_signed_in()
        await database.write(require_not_banned, self.user)
        typed = self.scope["url_route"]["kwargs"]["code"]
        room, seat = await database.write(
            actions.find_room, typed, user=self.user, address=self.address
        )
        if seat is None:
            raise not_in_room()
        await database.write_room(room.code, actions.visit, room, seat, by_program=self.is_program)
        self.code, self.seat_id = room.code, seat.pk
        return room_topic(room.code)

    async def follow(self, topic: str) -> None:
        await hub.join(topic, self, partial(RoomFeed, self.code))

    async def run(self, command: Command, caller: Caller, message: dict[str, Any]) -> None:
        answer = await database.write_room(self.code, command.run, caller, message)
        if isinstance(answer, Hint):
            await self.show_hint(answer)
        elif isinstance(answer, Turn) and answer.miss:
            await self.refuse(answer.miss, message["action"])

    async def show_hint(self, hint: Hint) -> None:
        await self.send(render_hint(hint.places))
