"""What the hub asks of its sockets, and of the feeds that keep them up to date."""

from abc import ABC, abstractmethod
from typing import Protocol

from accounts.refusals import Refused
from games.consumers.wire import Close
from games.push.layer import Event
from games.queries.viewers import Credentials, Viewer

NOTHING_YET = -1


class Socket(Protocol):
    code: str | None
    """Its room's, or None in the lobby."""
    seat_id: int | None
    credentials: Credentials | None
    viewer: Viewer
    version: int
    """The last version that it was sent, or NOTHING_YET while it needs the whole state."""

    async def send(self, text_data: str, /) -> None: ...
    async def dismiss(self, code: Close, refusal: Refused | None = None) -> None: ...


class Feed(ABC):
    def __init__(self) -> None:
        self.sockets: set[Socket] = set()

    @abstractmethod
    async def deliver(self, event: Event) -> None:
        """Pass on a change, made by this worker or another."""

    @abstractmethod
    def resync(self) -> None:
        """Start sending the whole state to the sockets that need it."""

    @abstractmethod
    def close(self) -> None:
        """The last socket has gone."""
