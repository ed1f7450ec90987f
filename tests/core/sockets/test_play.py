import re

import pytest

from games.core.actions.claims import claim
from games.engine import MODES
from games.models import Room
from tests.support.clients import valid_claims

# PostgreSQL sees every mode played out in test_claims. Here it sees a game of claims and of turns.
EACH_MODE = [
    pytest.param(mode, marks=() if mode in ("normal", "memory") else pytest.mark.once)
    for mode in MODES
]


@pytest.mark.parametrize("mode", EACH_MODE)
def test_a_whole_game_reaches_everyone_one_version_at_a_time(site, person, mode):
    host, friend = person(site), person(site)
    code = host.open_room(friend, mode=mode)
    hosts, friends = host.connect(code), friend.connect(code)
    hosts.send("start")
    hosts.until(lambda: hosts.status == "playing")
    found = 0
    while hosts.status == "playing":
        # The test looks at the stored table, as no player of Memory could.
        table = site.orm(lambda: Room.objects.get(code=code).game.boards.get().table)
        cards, found = table.valid_claims()[0], found + 1
        if table.mode.twist.face_down:
            for card in cards:
                hosts.send("turn", place=table.board.index(card))
        else:
            assert (tuple(hosts.board), tuple(hosts.previous)) == (table.board, table.previous)
            hosts.send("claim", cards=cards)
        hosts.until(lambda: f'data-move="{found}"' in hosts.messages[-1])  # noqa: B023

    friends.until(lambda: friends.status == "finished")
    assert friends.board == hosts.board == host.room(code)["board"]
    assert f"{host.name} wins!" in friends.text("results")
    assert host.scores(code) == {host.name: found, friend.name: 0}
    versions = [int(re.search(r'id="version" value="(\d+)"', m)[1]) for m in friends.messages]
    assert versions == sorted(set(versions))


def test_a_move_is_pushed_the_same_to_everyone_with_the_whole_board(duel):
    cards = duel.hosts.claim_any()
    duel.friends.receive()
    assert duel.friends.messages[-1] == duel.hosts.messages[-1]
    assert duel.friends.board == duel.host.room(duel.code)["board"]
    entry = duel.friends.fragments["log"].css_first("li")
    assert set(entry.attributes["data-took"].split()) == set(cards)
    assert duel.host.name in entry.text()


def test_only_the_loser_of_a_race_hears_about_it(duel):
    cards = duel.hosts.claim_any()
    duel.friends.send("claim", cards=cards)
    code, sentence = duel.friends.refusal()
    assert code == "already_taken"
    assert re.fullmatch(rf"{duel.host.name} was first, by [\d,]+ ms\.", sentence)
    assert not duel.hosts.drain().refusals


def test_a_claim_through_the_api_is_pushed_too(duel):
    cards = valid_claims("normal", duel.hosts.board)[0]
    board = duel.friend.post(f"rooms/{duel.code}/claims/", cards=cards)["board"]
    duel.hosts.receive()
    assert duel.hosts.board == board


def test_a_new_socket_gets_the_whole_state(duel):
    for _ in range(3):
        duel.hosts.claim_any()
    second_tab = duel.friend.connect(duel.code)
    assert second_tab.board == duel.hosts.board
    assert len(second_tab.fragments["log"].css("li")) == 3


def test_no_push_holds_an_undealt_card(site, duel):
    duel.hosts.claim_any()
    undealt = site.orm(lambda: Room.objects.get(code=duel.code).game.boards.get().table.deck)
    pushed = " ".join(re.findall(r'data-(?:card|took)="(.*?)"', "".join(duel.hosts.messages)))
    assert len(set(pushed.split())) == 81 - len(undealt)
    assert not set(pushed.split()) & set(undealt)


def test_the_sweep_makes_up_for_a_lost_push(site, duel):
    def claim_unheard():
        room = Room.objects.get(code=duel.code)
        claim(code=room.code, by=room.host, cards=room.game.boards.get().table.valid_claims()[0])

    site.orm(claim_unheard)
    duel.friends.receive()
    assert duel.friends.board == duel.host.room(duel.code)["board"]


def test_a_new_name_reaches_the_room(duel):
    name = f"Zoë {duel.code}"
    duel.friend.request("PATCH", "me/", name=name)
    duel.hosts.receive()
    assert name in duel.hosts.text("players")


def test_a_kicked_players_socket_is_closed(duel):
    duel.hosts.send("kick", name=duel.friend.name)
    assert duel.friends.close_code() == 4403
    duel.hosts.until(lambda: duel.friend.name not in duel.hosts.text("players"))


def test_a_vanished_host_goes_offline_and_is_replaced(make_site, person):
    timings = {"SWEEP_EVERY": 0.2, "OFFLINE_AFTER": 3, "HOST_REPLACED_AFTER": 4}
    with make_site(timings=timings) as site:
        host, friend = person(site), person(site)
        code = host.open_room()
        hosts = host.connect(code)
        friend.post(f"rooms/{code}/join/")
        friends = friend.connect(code)
        hosts.close()
        friends.until(lambda: "offline" in friends.text("players"))
        friends.until(lambda: f"Waiting for {friend.name}" in friends.text("next-game"))
        assert friend.room(code)["host"] == friend.name
