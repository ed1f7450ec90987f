import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def lone(make_site):
    with make_site(DATABASE_URL="", timings={"SWEEP_EVERY": 0.5, "DATABASE_TIMEOUT": 2}) as site:
        yield site


def test_the_only_process_is_killed_and_restarted(lone, start_match):
    match = start_match(lone)
    match.play(5)
    lone.workers[0].kill()
    lone.workers[0].start()
    match.assert_whole()
    match.play()


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(lone, start_match):
    match = start_match(lone)
    match.play()
    # From now on the worker can write only the first block of any file.
    pid, unlimited = lone.workers[0].process.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, unlimited))
    try:
        wait_until(lambda: all("unavailable" in p.refusals for p in match.players), "the refusals")
        assert "The database failed: disk I/O error" in lone.workers[0].log
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    match.assert_whole()
    match.play()
    match.assert_whole()


def test_players_are_told_while_another_process_keeps_the_database_locked(lone, start_match):
    match = start_match(lone)
    match.play()
    with closing(sqlite3.connect(lone.folder / "db.sqlite3")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert match.host.request("POST", "rooms/").json()["code"] == "unavailable"
        failures = {"unavailable", "outcome_unknown"}
        wait_until(lambda: all(p.refusals & failures for p in match.players), "the refusals")
    match.play()
    match.assert_whole()


def test_a_second_serve_is_refused_but_commands_work_beside_the_first(lone):
    second = lone.manage("serve", "--port", "0", timeout=60)
    assert second.returncode == 1
    assert "Without REDIS_URL" in second.stderr
    for command in ("tidy", "rebuild_statistics"):
        lone.manage(command, check=True)
