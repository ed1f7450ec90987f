from accounts.refusals import Refused
from games.actions.play.practice import Hint
from games.consumers.rooms import RoomConsumer
from games.rendering.rooms.json import StreamPush, stream_message


class StreamConsumer(RoomConsumer):
    """The room's socket for programs, which takes the same commands and speaks JSON."""

    push_class = StreamPush

    async def pong(self, now_ms: int) -> None:
        await self.send(stream_message("pong", now=now_ms))

    async def refuse(self, refusal: Refused, action: str = "") -> None:
        await self.send(stream_message("refused", code=refusal.code, detail=refusal.detail))

    async def show_hint(self, hint: Hint) -> None:
        await self.send(stream_message("hint", cards=hint.cards, places=hint.places))

    async def announce(self, html: str) -> None:
        """The site's notice, and everyone's ping, are for people."""
