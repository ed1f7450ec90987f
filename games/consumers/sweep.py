"""The sweep, which repairs whatever a lost push, a dead worker or the passing of time has left."""

import asyncio
from collections.abc import Collection, Container, Iterable
from functools import partial
from typing import Any

from accounts.refusals import forbidden
from games import actions
from games.consumers import database
from games.consumers.feeds import Feed
from games.consumers.room_feed import RoomFeed
from games.consumers.tasks import spawn
from games.consumers.wire import Close
from games.queries import sockets as queries
from games.queries.viewers import signed_in_viewers

# All of a crowded worker's sockets at once would keep claims waiting for the database's threads.
SOCKETS_A_BATCH = 200

_catching_up: dict[str, asyncio.Task[Any]] = {}


def in_batches(feeds: Iterable[Feed[Any]]) -> list[list[Feed[Any]]]:
    batches: list[list[Feed[Any]]] = [[]]
    sockets = 0
    for feed in feeds:
        if sockets >= SOCKETS_A_BATCH:
            batches.append([])
            sockets = 0
        batches[-1].append(feed)
        sockets += len(feed.sockets)
    return batches


async def sweep(feeds: Collection[Feed[Any]]) -> None:
    rooms = {feed.code: feed for feed in feeds if isinstance(feed, RoomFeed)}
    for code, version in (await database.read(queries.room_versions, rooms)).items():
        rooms[code].expect(version)

    await check_viewers(feeds)
    sockets = [socket for feed in feeds for socket in feed.sockets]
    seat_ids = {socket.seat_id for socket in sockets if socket.seat_id}
    user_ids = {socket.credentials.user_id for socket in sockets if socket.credentials}
    if user_ids:
        await database.write(actions.stamp_seen, seat_ids, user_ids)

    _catch_up(await database.read(queries.rooms_with_lapsed_seats, rooms))


async def meet_due_times() -> None:
    """In any room of the site, whether or not it has a socket."""
    _catch_up(await database.read(queries.due_rooms))


def _catch_up(codes: Iterable[str]) -> None:
    """A room that stays locked must keep only one thread waiting."""
    for code in set(codes) - _catching_up.keys():
        task = _catching_up[code] = spawn(database.write(actions.catch_up, code=code))
        task.add_done_callback(partial(_catching_up.pop, code))


async def check_viewers(feeds: Collection[Feed[Any]], only: Container[int] | None = None) -> None:
    """Close the sockets whose right to be there is gone, and bring the others up to date."""
    checks = [
        (feed, socket, socket.credentials)
        for feed in feeds
        for socket in feed.sockets
        if socket.credentials and (only is None or socket.credentials.user_id in only)
    ]
    if not checks:
        return
    # Seats first: a ban takes them, and whoever it took them from should be told of the ban.
    online = await database.read(
        queries.online_flags, {s.seat_id for _, s, _ in checks if s.seat_id}
    )
    viewers = await database.read(signed_in_viewers, {credentials for *_, credentials in checks})
    for feed, socket, credentials in checks:
        viewer = viewers.get(credentials)
        if viewer is None:
            await socket.dismiss(Close.SIGNED_OUT)
        elif viewer.ban:
            await socket.dismiss(Close.NOT_ADMITTED, forbidden("banned", viewer.ban))
        elif socket.seat_id and socket.seat_id not in online:
            await socket.dismiss(Close.NOT_ADMITTED)
        elif viewer != socket.viewer:
            socket.viewer, socket.needs_whole_state = viewer, True
            feed.resync()
        elif isinstance(feed, RoomFeed) and not online[socket.seat_id]:
            spawn(database.write(actions.mark_online, code=feed.code, seat_id=socket.seat_id))
