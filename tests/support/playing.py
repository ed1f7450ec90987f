"""Short ways to play through the actions."""

from contextlib import contextmanager
from itertools import combinations
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused
from games import actions
from games.models import Room, Status

ADDRESS = "203.0.113.7"

# Two Sets that share no card, and then a third that shares 0000 with the first.
ONE_TWO_THREE = ("0000", "1000", "2000")
GREEN_SQUIGGLES = ("0111", "1111", "2111")
ALL_DIFFERENT = ("0000", "1111", "2222")


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code
    assert saying in caught.value.detail


def guest(name):
    return User.objects.create_user(name, is_guest=True)


def fresh(room):
    return Room.objects.get(pk=room.pk)


def open_room(host, *others, mode="normal", visibility="private"):
    room = actions.create_room(by=host, mode=mode, visibility=visibility, address=ADDRESS)
    for other in others:
        actions.join_room(code=room.code, by=other)
    return fresh(room)


def start(room, top=(), only=False):
    """Start a game and skip its countdown. `top` is dealt first, or `only` that."""
    room = fresh(room)

    def stack(mode):
        return tuple(top) if only else (*top, *(card for card in mode.deck if card not in top))

    with mock.patch("games.actions.play.shuffled_deck", stack):
        actions.start_game(code=room.code, by=room.host)
        if Room.objects.filter(pk=room.pk, status=Status.COUNTDOWN).update(
            starts_at=timezone.now()
        ):
            actions.catch_up(code=room.code)
    return fresh(room)


def any_set(room):
    return fresh(room).game.table.valid_claims()[0]


def non_set(room):
    table = fresh(room).game.table
    valid = set(map(frozenset, table.valid_claims()))
    groups = combinations(table.board, table.mode.pattern.size)
    return next(cards for cards in groups if frozenset(cards) not in valid)


def claim(room, by, cards=None):
    return actions.claim(code=room.code, by=by, cards=any_set(room) if cards is None else cards)


def play_out(room, *players):
    """Take turns to claim until the game is over, and return it."""
    turn = 0
    while fresh(room).is_playing:
        claim(room, players[turn % len(players)])
        turn += 1
    return fresh(room).game


def scores(room):
    return {score.user: score.points for score in fresh(room).game.scores.all()}


def roles(room):
    return {seat.user: seat.role for seat in room.seats.present()}


def see(room, *users):
    """These people's browsers or programs have just been in touch."""
    for user in users:
        actions.visit(fresh(room), room.seats.get(user=user))
