"""The socket behind a club's watch link."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.clubs.actions.watch_links import find_watched_room
from games.core.consumers import database
from games.core.consumers.handshake import Close
from games.core.consumers.hub import hub
from games.core.consumers.rooms import ScreenConsumer
from games.core.events import room_topic
from games.models import Room

WATCHERS_A_ROOM = 200


class WatchConsumer(ScreenConsumer):
    """It gets the big screen's pushes while its link is on. It has no seat and no commands."""

    commands = {}
    limited_with = "watchers"
    _key: str

    async def admit(self) -> str:
        self._key = self.scope["url_route"]["kwargs"]["key"]
        room = await database.write(
            find_watched_room, self._key, user=self.user, address=self.address
        )
        self.code, self._version_at_admission = room.code, room.version
        return room_topic(room.code)

    async def follow(self, topic: str) -> None:
        """A full room doesn't refuse in `admit`, since the page would reload and not wait."""
        await super().follow(topic)
        sockets = feed.sockets if (feed := hub.feed_of(topic)) else ()
        if sum(isinstance(socket, WatchConsumer) for socket in sockets) > WATCHERS_A_ROOM:
            detail = _("Too many people are watching. You’ll get in when someone leaves.")
            refusal = Refused("too_many_watchers", detail, HTTPStatus.TOO_MANY_REQUESTS)
            await self.dismiss(Close.TOO_MUCH, refusal)

    def may_stay_in(self, room: Room) -> bool:
        return room.watch_key == self._key and room.closed_at is None
