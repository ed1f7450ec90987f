import signal
import time

import psycopg
import pytest
from redis import Redis

from tests.support.services import new_database
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


def health(person):
    response = person.http.get("/healthz")
    return response.status_code, response.json()["status"]


def has_a_push(socket):
    """Only a push adds a single line to the log. The sweep sends the whole room."""
    return "afterbegin" in "".join(socket.messages)


def assert_pushes_cross(match, claimer, watcher):
    watcher.socket.messages.clear()
    claimer.is_claiming.set()
    wait_until(lambda: has_a_push(watcher.socket), "a push from the other worker")
    match.assert_whole()


@pytest.mark.parametrize(("how", "seconds"), [("stopped", 20), ("frozen", 0)])
def test_play_goes_on_without_redis_and_speeds_up_when_it_is_back(farm, start_match, how, seconds):
    match = start_match(farm)
    match.play()
    back_at = time.monotonic() + seconds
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
        while time.monotonic() < back_at:
            match.play()
    finally:
        if how == "stopped":
            farm.redis.start()
        else:
            farm.redis.process.send_signal(signal.SIGCONT)
    with Redis.from_url(farm.redis.url) as redis:
        redis.flushall()

    for one in (match, later):
        one.assert_whole()
        assert_pushes_cross(one, *one.players)
        assert_pushes_cross(one, *reversed(one.players))


def test_players_on_one_worker_do_not_wait_for_redis(farm, person):
    host, friend = person(farm), person(farm)
    code = host.open_room(friend)
    host.start(code)
    hosts, friends = host.connect(code), friend.connect(code)
    farm.redis.stop()
    try:
        # A sweep may happen to overtake one push, but not all three.
        for _ in range(3):
            hosts.claim_any()
        assert has_a_push(friends.drain())
    finally:
        farm.redis.start()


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


def test_games_go_on_after_a_migration_widens_a_column_under_the_workers(farm, start_match):
    match = start_match(farm)
    match.play(12)
    with psycopg.connect(farm.postgres.url, autocommit=True) as database:
        database.execute("ALTER TABLE games_room ALTER closed_because TYPE varchar(400)")
    match.play(12)
    match.assert_whole()


def test_a_second_serve_on_postgresql_is_refused_without_redis(farm, make_site):
    with make_site(DATABASE_URL=new_database(farm.postgres.url)) as site:
        second = site.manage("serve", "--port", "0", timeout=60)
    assert second.returncode == 1
    assert "Without REDIS_URL" in second.stderr
