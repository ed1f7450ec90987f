"""The sweep, which mends whatever a lost push, a dead worker or the passing of time has left."""

from collections.abc import Collection, Mapping

from games import actions
from games.consumers.database import in_database
from games.consumers.feed import RoomFeed, Socket
from games.consumers.sockets import Close
from games.consumers.tasks import spawn
from games.queries import sockets as queries


async def sweep(feeds: Mapping[str, RoomFeed]) -> None:
    if not feeds:
        return
    for code, version in (await in_database(queries.room_versions, feeds)).items():
        feeds[code].expect(version)

    sockets = [socket for feed in feeds.values() for socket in feed.sockets]
    await dismiss_unwelcome(sockets)
    await in_database(actions.stamp_seen, {socket.seat_id for socket in sockets})

    for code in await in_database(queries.overdue_rooms, feeds):
        spawn(in_database(actions.catch_up, code=code))


async def dismiss_unwelcome(sockets: Collection[Socket]) -> None:
    """Close the sockets whose session or seat is gone, and show the others as online."""
    if not sockets:
        return
    valid = await in_database(queries.still_valid, {socket.credentials for socket in sockets})
    online = await in_database(queries.online_flags, {socket.seat_id for socket in sockets})
    for socket in sockets:
        if socket.credentials not in valid:
            await socket.dismiss(Close.SIGNED_OUT)
        elif socket.seat_id not in online:
            await socket.dismiss(Close.NOT_ADMITTED)
        elif not online[socket.seat_id]:
            spawn(in_database(actions.mark_online, code=socket.code, seat_id=socket.seat_id))
