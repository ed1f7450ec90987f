from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.clients import valid_claims

pytestmark = pytest.mark.once


def test_eight_sockets_on_two_workers_race_for_one_set_fifty_times(cluster, person):
    host, *others = people = [person(cluster) for _ in range(8)]
    code = host.open_room(*others)
    sockets = [one.connect(code, via=cluster.workers[i % 2].url) for i, one in enumerate(people)]
    starting_line = Barrier(len(sockets))

    def race(socket, cards):
        starting_line.wait()
        socket.send("claim", cards=cards)
        socket.drain()

    with ThreadPoolExecutor(len(sockets)) as threads:
        for _ in range(50):
            if host.room(code)["status"] != "playing":
                host.start(code)
            before = host.room(code)
            cards = valid_claims("normal", before["board"])[0]
            list(threads.map(race, sockets, [cards] * len(sockets)))

            after = host.room(code)
            points = [
                sum(player["score"] for player in room["players"]) for room in (before, after)
            ]
            assert points[1] == points[0] + 1
            assert sum(len(socket.refusals) for socket in sockets) == 7
            for socket in sockets:
                socket.refusals.clear()
                socket.until(lambda: socket.version == after["version"])  # noqa: B023
                assert socket.board == after["board"]


def test_a_kick_on_one_worker_closes_the_socket_on_the_other(cluster, person):
    host, friend = person(cluster), person(cluster)
    code = host.open_room(friend)
    friends = friend.connect(code, via=cluster.workers[1].url)
    host.post(f"rooms/{code}/kick/", name=friend.name)
    assert friends.close_code() == 4403


def test_switching_a_watch_link_off_closes_its_socket_on_the_other_worker(cluster, person):
    organiser, outsider = person(cluster), person(cluster, guest=False)
    organiser.sign_up()
    link = f"clubs/{organiser.post('clubs/', name='Finals')['id']}/watch-link/"
    socket = outsider.dial("/ws" + organiser.post(link)["watch_path"], via=cluster.workers[1].url)
    socket.until(lambda: "field" in socket.fragments)
    organiser.request("DELETE", link)
    assert socket.close_code() == 4403


def test_a_countdown_that_two_workers_wait_for_deals_one_game(cluster, person):
    host, friend = person(cluster), person(cluster)
    code = host.open_room(friend)
    hosts, friends = host.connect(code), friend.connect(code, via=cluster.workers[1].url)
    version = hosts.version
    hosts.send("start")
    hosts.until(lambda: hosts.status == "playing")
    friends.until(lambda: friends.status == "playing")
    assert hosts.board == friends.board
    assert host.room(code)["version"] == version + 2
