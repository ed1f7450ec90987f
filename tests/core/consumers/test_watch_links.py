"""What a club's watch link sends to outsiders, and when it stops."""

from datetime import timedelta

import pytest
from channels.db import database_sync_to_async as call

from games.clubs import consumers
from games.clubs.actions.clubs import delete_club
from games.clubs.actions.watch_links import switch_watch_link
from games.core.actions.changes import changing_room
from games.core.actions.games import end_game
from games.core.actions.rooms import close, configure_room
from games.core.consumers import sweep
from games.core.consumers.handshake import Close
from games.core.consumers.hub import hub
from games.core.events import room_topic
from tests.support.clubs import gather, let_outsiders_watch, make_club
from tests.support.playing import claim, say, start
from tests.support.waiting import PATIENCE_SECONDS

pytestmark = [pytest.mark.asyncio, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def club(settings, mia, ada):
    settings.SWEEP_EVERY = timedelta(hours=1)
    club = make_club(mia, ada)
    say(gather(club, ada), ada, "Only for members")
    return club


@pytest.fixture
def path(club, mia):
    return f"/ws/watch/{let_outsiders_watch(club, mia)}/"


async def frames_until(socket, words):
    frames = ""
    while words not in frames:
        frames += await socket.receive_from(PATIENCE_SECONDS)
    return frames


async def next_close(socket):
    return (await socket.receive_output(PATIENCE_SECONDS)).get("code")


async def test_no_frame_of_a_whole_game_holds_a_secret(connect, club, path, mia, ada):
    room = club.room
    await call(configure_room)(code=room.code, by=mia, hides_scores=True, first_to=3)
    socket = await connect(path)
    before = await frames_until(socket, 'data-status="waiting"')
    await call(start)(room)
    await call(say)(room, ada, "Only for members")
    await call(claim)(room, ada)
    during = await frames_until(socket, 'class="claim')
    await call(end_game)(code=room.code, by=mia)
    after = await frames_until(socket, 'class="steps"')

    assert 'aria-label="Match score"' in after
    assert "scores" not in during
    assert "Ada" not in during.rpartition('class="last-claim"')[2]
    sent = (before + during + after).upper().replace("-", "")
    for secret in (room.code, club.invite_code, club.slug, "Only for members"):
        assert secret.upper() not in sent


async def test_memorys_cards_are_sent_face_down(connect, club, path, mia):
    await call(configure_room)(code=club.room.code, by=mia, mode="memory")
    await call(start)(club.room)
    frames = await frames_until(await connect(path), "screen-board")
    cards = frames.partition('<div class="cards">')[2].partition("</div>")[0]
    assert cards
    assert not cards.replace('<span class="card back"></span>', "")


def switch_off(club, by):
    switch_watch_link(club, by=by, on=False)


def replace_link(club, by):
    switch_off(club, by)
    let_outsiders_watch(club, by)


def close_room(club, by):
    with changing_room(club.room.code) as change:
        close(change)


@pytest.mark.parametrize("is_heard", [True, False], ids=["at once", "by the sweep"])
@pytest.mark.parametrize("end", [switch_off, replace_link, delete_club, close_room])
async def test_watchers_are_sent_nothing_more_and_cannot_come_back(
    connect, monkeypatch, club, path, mia, end, is_heard
):
    socket = await connect(path)
    await frames_until(socket, "Ada")
    feed = hub.feed_of(room_topic(club.room.code))
    if not is_heard:  # As on another worker while Redis is down.
        monkeypatch.setattr(feed, "deliver", lambda update: None)
    await call(end)(club, by=mia)
    if not is_heard:
        await sweep.sweep([feed])
    assert await next_close(socket) == Close.NOT_ADMITTED

    again = await connect(path)
    assert "no_such_link" in await again.receive_from(PATIENCE_SECONDS)
    assert await next_close(again) == Close.SIGNED_OUT


async def test_one_watcher_too_many_waits_for_a_place(connect, monkeypatch, path):
    monkeypatch.setattr(consumers, "WATCHERS_A_ROOM", 1)
    first = await connect(path)
    await frames_until(first, "Ada")
    second = await connect(path)
    assert "too_many_watchers" in await second.receive_from(PATIENCE_SECONDS)
    assert await next_close(second) == Close.TOO_MUCH
    await first.disconnect()
    assert "Ada" in await (await connect(path)).receive_from(PATIENCE_SECONDS)
