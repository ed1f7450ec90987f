"""However someone walks away from a solo game, it counts as it would after Restart."""

import pytest

from games.core.actions import claims
from games.core.actions.computers import play_the_computer
from games.core.actions.rooms import close_room, play_solo
from games.core.actions.seats import join_room, leave_room
from games.models import Room
from games.solo.actions import play_daily, take_up_challenge, try_deck
from tests.support.playing import (
    ADDRESS,
    any_set,
    claim,
    connected,
    figures,
    fresh,
    open_room,
    race,
    refused,
    result_of,
    start,
)

WAYS = {
    "Play solo": lambda user, room, old: solo(user),
    "another mode": lambda user, room, old: solo(user, mode="chain"),
    "practice": lambda user, room, old: solo(user, is_practice=True),
    "the daily": lambda user, room, old: daily(user),
    "a challenge": lambda user, room, old: take_up(result_of(old, user).challenge, user),
    "a known deck": lambda user, room, old: try_deck(by=user, game=old, address=ADDRESS),
    "the computer": lambda user, room, old: play_the_computer(
        by=user, mode="normal", level=1, address=ADDRESS
    ),
    "Play again elsewhere": lambda user, room, old: start(old.room),
    "closing": lambda user, room, old: close_room(code=room.code, by=user),
    "leaving": lambda user, room, old: leave_room(code=room.code, by=user),
    "watching": lambda user, room, old: join_room(code=room.code, by=user, watch=True),
}


def solo(user, mode="normal", **options):
    return play_solo(by=user, mode=mode, address=ADDRESS, **options)


def daily(user):
    return play_daily(by=user, address=ADDRESS)


def take_up(challenge, user):
    return take_up_challenge(by=user, challenge=challenge, address=ADDRESS)


def times(user):
    return [time.ms for time in figures(user).solo_times]


@pytest.mark.parametrize("way", WAYS)
def test_a_dropped_game_is_unfinished_at_once(wait, committing, mia, way):
    old = race(wait, open_room(mia), mia, seconds=9)
    claim(room := connected(solo(mia)), mia)
    wait(seconds=1)

    with committing():
        WAYS[way](mia, room, old)

    assert times(mia) == [9000, None]
    assert not fresh(room).is_playing


def test_two_presses_of_play_solo_count_it_once(wait, committing, mia):
    claim(start(open_room(mia)), mia)
    with committing():
        solo(mia), solo(mia)
    assert times(mia) == [None]


def test_a_game_that_would_not_count_can_still_be_resumed(wait, committing, ada, mia, noor):
    challenge = result_of(race(wait, open_room(noor), noor, noor), noor).challenge
    for room in (daily(mia), take_up(challenge, mia), solo(mia, is_practice=True)):
        claim(connected(room), mia)
    claim(start(open_room(mia, noor)), mia)
    claim(start(open_room(mia, format="race")), mia)
    claim(watched := connected(solo(ada)), ada)
    join_room(code=watched.code, by=mia, watch=True)
    by_program = start(open_room(mia))
    claims.claim(code=by_program.code, by=mia, cards=any_set(by_program), by_program=True)
    connected(solo(mia))

    with committing():
        solo(mia)

    assert Room.objects.filter(status="playing").count() == 9


def test_a_refused_start_drops_nothing(wait, committing, mia):
    claim(room := connected(solo(mia)), mia)
    with committing(), refused("bad_mode"):
        solo(mia, mode="snap")
    assert fresh(room).is_playing
