import signal

import pytest
from redis import Redis

from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def health(person):
    response = person.http.get("/healthz")
    return response.status_code, response.json()["status"]


@pytest.mark.parametrize("how", ["stopped", "frozen"])
def test_play_goes_on_without_redis_and_speeds_up_when_it_is_back(farm, start_match, person, how):
    match = start_match(farm)
    match.play()
    if how == "stopped":
        farm.redis.stop()
    else:
        farm.redis.process.send_signal(signal.SIGSTOP)
    try:
        match.play()
        assert health(match.host) == (200, "degraded")
        # New people pass the rate limiter, and new sockets open.
        later = start_match(farm)
        later.play()
    finally:
        if how == "stopped":
            farm.redis.start()
        else:
            farm.redis.process.send_signal(signal.SIGCONT)
    with Redis.from_url(farm.redis.url) as redis:
        redis.flushall()

    for one in (match, later):
        one.assert_whole()
        # Only a push adds a single line to the log. The sweep sends the whole room.
        for player in one.players:
            player.socket.messages.clear()
        one.play()
        for player in one.players:
            wait_until(lambda: "afterbegin" in "".join(player.socket.messages), "a push")  # noqa: B023
        one.assert_whole()


def test_players_are_told_to_try_again_while_postgresql_restarts(farm, start_match):
    match = start_match(farm)
    match.play()
    farm.postgres.stop()
    try:
        wait_until(lambda: all("unavailable" in p.refusals for p in match.players), "the refusals")
        assert health(match.host) == (503, "down")
        assert match.host.request("GET", f"rooms/{match.code}/").json()["code"] == "unavailable"
        assert "try again" in match.host.http.get("/").text
    finally:
        farm.postgres.start()
    match.assert_whole()
    match.play()
    match.assert_whole()
    wait_until(lambda: health(match.host) == (200, "ok"), "the pool to recover", timeout=10)
