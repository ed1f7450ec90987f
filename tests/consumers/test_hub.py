import asyncio
from datetime import timedelta

import msgpack
import pytest
from channels.db import database_sync_to_async
from django.db import OperationalError
from django.utils import timezone

from games import events
from games.consumers import database
from games.consumers.feeds import Feed
from games.consumers.hub import hub
from games.models import Heartbeat, Seat
from tests.support.playing import open_room
from tests.support.waiting import PATIENCE_SECONDS

pytestmark = [pytest.mark.asyncio, pytest.mark.django_db(transaction=True)]


class Inbox(Feed):
    def __init__(self):
        super().__init__()
        self.updates, self.is_closed = asyncio.Queue(), False

    def deliver(self, update):
        self.updates.put_nowait(update)

    def resync(self):
        pass

    def close(self):
        self.is_closed = True


@pytest.mark.usefixtures("connect")
async def test_the_hub_takes_any_topic():
    feed = await hub.join("weather", "a socket", Inbox)
    for topic in ("sport", "weather"):
        await database_sync_to_async(events.publish)(topic, events.SeatChanged(user_id=7))
    update = await asyncio.wait_for(feed.updates.get(), PATIENCE_SECONDS)
    assert (update.topic, update.events) == ("weather", (events.SeatChanged(user_id=7),))
    hub.leave("weather", "a socket")
    assert feed.is_closed


async def test_a_worker_that_is_slow_to_sweep_and_its_people_do_not_seem_gone(
    settings, monkeypatch, connect, ada, ben
):
    settings.SWEEP_EVERY = timedelta(milliseconds=20)
    is_stuck = asyncio.Event()

    async def endless_sweep(feeds):
        is_stuck.set()
        await asyncio.Event().wait()

    monkeypatch.setattr("games.consumers.hub.sweep", endless_sweep)
    room = await database.write(open_room, ada, ben)
    for user in (ada, ben):
        socket = await connect(f"/ws/v1/rooms/{room.code}/", user)
        await socket.receive_from(PATIENCE_SECONDS)

    async with asyncio.timeout(PATIENCE_SECONDS):
        await is_stuck.wait()
        now = timezone.now()
        fresh = Seat.objects.filter(last_seen__gt=now), Heartbeat.objects.filter(at__gt=now)
        while [await database.read(rows.count) for rows in fresh] != [2, 1]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_stamp_that_fails_is_tried_again_at_the_next_turn(
    settings, monkeypatch, connect, ada
):
    settings.SWEEP_EVERY = timedelta(milliseconds=20)
    turns = asyncio.Queue()
    failures = [OperationalError("Down")]

    async def stamp_seen(sockets):
        if sockets or not failures:
            turns.put_nowait(len(sockets))
        if sockets and failures:
            raise failures.pop()

    monkeypatch.setattr("games.consumers.hub.stamp_seen", stamp_seen)
    room = await database.write(open_room, ada)
    socket = await connect(f"/ws/v1/rooms/{room.code}/", ada)
    await socket.receive_from(PATIENCE_SECONDS)

    async with asyncio.timeout(PATIENCE_SECONDS):
        assert [await turns.get() for _ in range(6)] == [1, 1, 0, 0, 0, 1]


async def test_an_update_crosses_the_channel_layer_unchanged():
    happened = [
        events.CardTurned(7, ("0000", "1111")),
        events.HostChanged(None),
        events.RoomClosed(),
    ]
    update = events.Update("room.ABC", happened, version=3, due_at=1.5)
    assert events.Update.from_message(msgpack.unpackb(msgpack.packb(update.as_message()))) == update
