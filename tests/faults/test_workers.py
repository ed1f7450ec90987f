from contextlib import contextmanager

import psycopg
import pytest

from games.models import Room
from tests.support import playing
from tests.support.clients import valid_claims
from tests.support.waiting import wait_until

pytestmark = pytest.mark.once


@contextmanager
def killed_while_waiting_for(farm, table):
    """Stalls the first worker's next write to this table mid-transaction, and kills it there."""
    with psycopg.connect(farm.postgres.url) as holder:
        holder.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
        yield
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
        wait_until(lambda: holder.execute(waiting, [table]).fetchone(), "the claim to stall")
        farm.workers[0].kill()


@pytest.fixture
def revived(farm):
    yield
    if farm.workers[0].process.poll() is not None:
        farm.workers[0].start()


@pytest.mark.parametrize(
    ("table", "deck"),
    [("games_move", ()), ("games_statistics", playing.ONE_TWO_THREE)],
    ids=["mid-claim", "on the last claim"],
)
def test_a_worker_killed_during_a_claim_leaves_no_half_of_it(
    farm, revived, start_match, table, deck
):
    match = start_match(farm)
    farm.orm(lambda: playing.start(Room.objects.get(code=match.code), deck, only=bool(deck)))
    host = match.players[0]
    wait_until(lambda: host.board, "the deal")
    with killed_while_waiting_for(farm, table):
        host.socket.send("claim", cards=valid_claims("normal", host.board)[0])
    match.assert_whole()
    assert (match.room().status, match.board().move_count) == ("playing", 0)
    match.play()
    match.assert_whole()


def test_a_countdown_outlives_its_worker_and_whoever_stays_away_goes_offline(farm, revived, person):
    host, friend = person(farm), person(farm)
    code = host.open_room(friend)
    hosts, friends = host.connect(code), friend.connect(code, via=farm.workers[1].url)
    hosts.send("start")
    hosts.until(lambda: hosts.status != "waiting")
    farm.workers[0].kill()
    friends.until(lambda: friends.status == "playing")
    friends.claim_any()
    friends.until(lambda: "offline" in friends.text("players"))


def test_games_go_on_while_the_workers_restart_in_turn(farm, start_match):
    match = start_match(farm)
    for worker in farm.workers:
        match.play()
        worker.stop()
        match.play()
        worker.start()
    match.assert_whole()


def test_a_computer_plays_on_after_its_worker_dies(farm, revived, person):
    host = person(farm)
    code = host.open_room()
    host.post(f"rooms/{code}/bots/", level=4)
    here, there = (host.connect(code, via=worker.url) for worker in farm.workers)
    here.send("start")
    there.until(lambda: there.status == "playing")
    farm.workers[0].kill()
    there.until(lambda: "Robo" in there.text("log"))


def test_a_races_boards_all_replay_after_a_worker_is_killed_in_the_middle(
    farm, revived, person, django_db_blocker
):
    host, *others = racers = [person(farm) for _ in range(3)]
    code = host.open_room(*others)
    host.request("PATCH", f"rooms/{code}/", format="race").raise_for_status()
    host.start(code)
    sockets = [each.connect(code) for each in racers]
    for moves, each in enumerate(sockets, start=1):
        for _ in range(moves):
            each.claim_any()
    with killed_while_waiting_for(farm, "games_move"):
        sockets[0].send("claim", cards=valid_claims("normal", sockets[0].board)[0])

    again = [each.connect(code, via=farm.workers[1].url) for each in racers]
    assert [each.board for each in again] == [each.board for each in sockets]
    for each in again:
        each.claim_any()

    def replays():
        boards = Room.objects.get(code=code).game.boards.order_by("number")
        return [(board.move_count, playing.replayed(board) == board.table) for board in boards]

    with django_db_blocker.unblock():
        assert farm.orm(replays) == [(2, True), (3, True), (4, True)]
