"""Which games give a room its best time together."""

import pytest

from games.core.actions.practice import set_hand
from games.core.actions.seats import join_room
from tests.support.pages import text
from tests.support.playing import open_room, race, start, view_of


def watch(room, host, partner):
    join_room(code=room.code, by=partner, watch=True)
    return host, host


def sit_idle(room, host, partner):
    return host, host


def take_hints(room, host, partner):
    set_hand(code=room.code, by=host, name=partner.username, hand="hints")
    return host, partner


@pytest.mark.parametrize("prepare", [watch, sit_idle, take_hints])
def test_a_room_best_needs_two_who_play_without_help(wait, client_of, mia, noor, prepare):
    room = open_room(mia, noor, format="together")
    race(wait, room, mia, noor, seconds=10)

    race(wait, room, *prepare(room, mia, noor), seconds=2)

    assert not view_of(room).ending.is_room_best
    ending = text(client_of(mia).get(room.get_absolute_url()), "#results")
    assert "The room’s best is 0:20.0" in ending
    assert "two or more players" in ending
    assert view_of(start(room)).together.best_ms == 20_000


def test_a_third_player_who_finds_nothing_spoils_no_best(wait, mia, noor, omar):
    room = open_room(mia, noor, omar, format="together")
    race(wait, room, mia, noor, seconds=2)
    assert view_of(room).ending.is_room_best
    assert view_of(start(room)).together.best_ms == 4000
