"""Simulated rooms of four, which make one claim at a time and time it to the last socket."""

import asyncio
import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from statistics import quantiles

from websockets.asyncio.client import ClientConnection, connect

from games.engine import MODES
from tests.support.clients import Person

SEATS = 4
CARD = re.compile(r'data-card="(\d+)"')
STATUS = re.compile(r'data-status="(\w+)"')


@dataclass
class Sample:
    seconds: float = 0
    cpu: float = 0
    latencies: list[float] = field(default_factory=list)
    push_bytes: int = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def ms(self, percentile: int) -> float:
        return quantiles(self.latencies, n=100)[percentile - 1] * 1000

    def a_claim(self, total: float) -> float:
        return total / len(self.latencies)


class Room(ABC):
    sockets: list[ClientConnection]

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def claim(self, sample: Sample) -> None: ...

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def _time(self, sample: Sample, sender: int, message: str, mark: str) -> str:
        started = time.perf_counter()
        await self.sockets[sender].send(message)
        for socket in self.sockets:
            push = await next_with(socket, mark)
        sample.latencies.append(time.perf_counter() - started)
        sample.push_bytes += len(push.encode())
        return push


class RelayRoom(Room):
    def __init__(self, url: str) -> None:
        self.url = url

    async def open(self) -> None:
        self.sockets = [await dial(self.url) for _ in range(SEATS)]

    async def claim(self, sample: Sample) -> None:
        await self._time(sample, 0, '{"action": "claim", "cards": ["0000", "1000", "2000"]}', "x")


class GameRoom(Room):
    """Four guests who play whole games of Normal over the page's socket, taking turns to score."""

    def __init__(
        self, *workers: str, languages: Sequence[str] = ("en",), visibility: str = "private"
    ) -> None:
        """The players' sockets are spread over these addresses and languages."""
        host, *others = people = [Person(workers[0]) for _ in range(SEATS)]
        self.workers, self.code = workers, host.open_room(*others, visibility=visibility)
        self.cookies = [person.cookie_header for person in people]
        self.languages, self.turn = languages, 0
        for person in people:
            person.close()

    async def open(self) -> None:
        self.sockets = [
            await dial_room(origin, self.code, cookie, language)
            for cookie, origin, language in zip(
                self.cookies, cycle(self.workers), cycle(self.languages)
            )
        ]
        for socket in self.sockets:
            self._read(await next_with(socket, 'id="board"'))

    async def claim(self, sample: Sample) -> None:
        if self.status != "playing":
            await self._start()
        self.turn = (self.turn + 1) % SEATS
        cards = next(MODES["normal"].pattern.find(self.board))
        message = json.dumps({"action": "claim", "cards": cards})
        self._read(await self._time(sample, self.turn, message, f'data-move="{self.moves + 1}"'))
        self.moves += 1

    async def play_game(self, sample: Sample) -> None:
        await self.claim(sample)
        while self.status == "playing":
            await self.claim(sample)

    async def _start(self) -> None:
        await self.sockets[0].send('{"action": "start"}')
        for socket in self.sockets:
            self._read(await next_with(socket, 'data-status="playing"'))
        self.moves = 0

    def _read(self, push: str) -> None:
        self.board = CARD.findall(push)
        if status := STATUS.search(push):
            self.status = status[1]


async def dial_room(origin: str, code: str, cookie: str, language: str = "en") -> ClientConnection:
    """The socket that a room's page opens."""
    url = f"{origin.replace('http', 'ws')}/ws/rooms/{code}/"
    headers = {"Cookie": cookie, "Accept-Language": language}
    return await dial(url, origin=origin, additional_headers=headers)


async def dial(url: str, **options: object) -> ClientConnection:
    return await connect(
        url, proxy=None, compression=None, ping_interval=None, max_queue=None, **options
    )


async def next_with(socket: ClientConnection, mark: str) -> str:
    async with asyncio.timeout(30):
        while mark not in (message := str(await socket.recv())):
            pass
    return message
