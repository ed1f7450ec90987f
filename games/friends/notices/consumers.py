"""The socket that every page opens for its tray, and the feed that serves all of a worker's.

The feed reads whose trays have changed once a second, and at once when an action says that some
have. That is one query however many people are connected, and it needs no event to arrive.
"""

import asyncio
import json
from collections import defaultdict
from datetime import datetime

from django.conf import settings
from django.utils import timezone, translation

from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused
from accounts.requests.sessions import not_signed_in
from accounts.sanctions import require_not_banned
from games.core.actions.presence import stamp_seen
from games.core.consumers import database
from games.core.consumers.base import LiveConsumer
from games.core.consumers.feeds import Feed, spawn
from games.core.consumers.hub import hub
from games.core.events import Update
from games.friends.notices.tray import TOPIC, render_tray, second_passed
from games.models import TrayChange

POLL_SECONDS = 1


class TrayFeed(Feed["TrayConsumer"]):
    def __init__(self) -> None:
        super().__init__()
        self._sockets_of: defaultdict[int, set[TrayConsumer]] = defaultdict(set)
        self._stale: set[int] = set()
        """The people whose trays are still to be sent."""
        self._sending: set[int] = set()
        self._read_at = timezone.now()
        self._changes_seen: set[int] = set()
        self._has_news = asyncio.Event()
        self._loops = [spawn(self._poll()), spawn(self._tick())]

    def add(self, socket: "TrayConsumer") -> None:
        self._sockets_of[socket.user_id].add(socket)
        self._stale.add(socket.user_id)
        self._send_stale()

    def discard(self, socket: "TrayConsumer") -> None:
        self._sockets_of[socket.user_id].discard(socket)
        if not self._sockets_of[socket.user_id]:
            del self._sockets_of[socket.user_id]

    def deliver(self, update: Update) -> None:
        self._has_news.set()

    def resync(self) -> None:
        """`add` has seen to a newcomer, and `tray_changed` sees to everything else."""

    def close(self) -> None:
        for loop in self._loops:
            loop.cancel()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._has_news.set()
            await asyncio.wait([spawn(database.write(second_passed.send, TrayFeed))])

    async def _poll(self) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            await asyncio.wait([spawn(self._read_changes())])

    async def _read_changes(self) -> None:
        now = timezone.now()
        # A change is dated before its transaction commits, so this looks further back.
        changes = await database.read(_changes, self._read_at - settings.DATABASE_TIMEOUT, now)
        self._stale.update(changes[pk] for pk in changes.keys() - self._changes_seen)
        self._read_at, self._changes_seen = now, set(changes)
        self._send_stale()

    def _send_stale(self) -> None:
        """One read at a time for each person, so that an older tray never overtakes a newer."""
        self._stale = {user_id for user_id in self._stale if user_id in self._sockets_of}
        for user_id in self._stale - self._sending:
            self._sending.add(user_id)
            spawn(self._send(user_id))

    async def _send(self, user_id: int) -> None:
        try:
            while user_id in self._stale and user_id in self._sockets_of:
                self._stale.remove(user_id)
                sockets = list(self._sockets_of[user_id])
                trays = await database.read(_trays, user_id, {each.language for each in sockets})
                for socket in sockets:
                    await socket.show(trays[socket.language])
        except BaseException:
            self._stale.add(user_id)  # The next poll tries again.
            raise
        finally:
            self._sending.remove(user_id)


def _changes(since: datetime, until: datetime) -> dict[int, int]:
    """Whose tray each change is to, by the change's id."""
    return dict(TrayChange.objects.filter(at__range=(since, until)).values_list("pk", "user_id"))


def _trays(user_id: int, languages: set[str]) -> dict[str, str]:
    user, trays = User.objects.filter(pk=user_id).first(), {}
    for language in languages:
        translation.activate(language)
        trays[language] = json.dumps(render_tray(user) if user else [])
    return trays


class TrayConsumer(LiveConsumer):
    """It only ever sends the whole tray, as a JSON list with each notice's HTML."""

    commands = {}
    limited_with = "trays"

    user_id: int
    feed: TrayFeed | None = None
    shown: str | None = None

    async def admit(self) -> str:
        if self.user is None:
            raise not_signed_in()
        require_not_pupil(self.user)
        self.user_id = self.user.pk
        await database.write(require_not_banned, self.user)
        if self.user.last_seen < timezone.now() - settings.OFFLINE_AFTER:
            await database.write(stamp_seen, [], [self.user_id])
        return TOPIC

    async def follow(self, topic: str) -> None:
        self.feed = await hub.join(topic, self, TrayFeed)
        if self.topic:  # It may have been dismissed meanwhile.
            self.feed.add(self)

    def withdraw(self) -> None:
        if self.feed:
            self.feed.discard(self)
        super().withdraw()

    async def show(self, tray: str) -> None:
        if tray != self.shown:
            self.shown = tray
            await self.send(tray)

    async def pong(self, now_ms: int) -> None:
        """A page pings only so that its browser notices a dead connection."""

    async def refuse(self, refusal: Refused, action: str = "") -> None:
        """The page has nowhere to show it."""

    async def announce(self, html: str) -> None:
        """A room's or the lobby's socket brings these, and other pages have them as they load."""
