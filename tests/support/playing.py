"""Short ways to play through the actions."""

from contextlib import contextmanager
from itertools import combinations
from unittest import mock

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused
from games.core.actions import chat, claims
from games.core.actions.games import start_game
from games.core.actions.presence import catch_up, visit
from games.core.actions.rooms import create_room
from games.core.actions.seats import join_room
from games.core.queries.rooms import load_room
from games.core.rendering.visibility import room_views
from games.models import Result, Room, Statistics, Status
from tests.support.clients import PASSWORD

ADDRESS = "203.0.113.7"

# Two Sets that share no card, and then a third that shares 0000 with the first.
ONE_TWO_THREE = ("0000", "1000", "2000")
GREEN_SQUIGGLES = ("0111", "1111", "2111")
ALL_DIFFERENT = ("0000", "1111", "2222")
# No three of these make a Set, so the only Sets among their cards differ in number alone.
NO_OTHER_SETS = ("000", "001", "010", "011", "100", "101", "110", "111")


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code
    assert saying in caught.value.detail


def guest(name):
    return User.objects.create_user(name, is_guest=True)


def member(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def moderator(name):
    user = member(name, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def say(room, by, text):
    return chat.say(code=room and room.code, by=by, text=text)


def fresh(room):
    return Room.objects.get(pk=room.pk)


def view_of(room):
    """As anyone may see it now."""
    return room_views(load_room(room.code)).public


def board_of(room):
    """Of its latest game, as it is now."""
    return fresh(room).game.boards.get()


def result_of(game, user):
    return Result.objects.get(participant__game=game, participant__user=user)


def replayed(board):
    """The table to which the deck and this board's moves lead."""
    *_, last = board.replay(move.cards for move in board.moves.all())
    return last


def open_room(host, *others, mode="normal", visibility="private", **options):
    room = create_room(by=host, mode=mode, visibility=visibility, address=ADDRESS, **options)
    for other in others:
        join_room(code=room.code, by=other)
    return fresh(room)


def start(room, top=(), only=False):
    """Start a game and skip its countdown. `top` is dealt first, or `only` that."""
    room = fresh(room)

    def stack(mode):
        return tuple(top) if only else (*top, *(card for card in mode.deck if card not in top))

    with mock.patch("games.core.actions.games.shuffled_deck", stack):
        start_game(code=room.code, by=room.host)
        if Room.objects.filter(pk=room.pk, status=Status.COUNTDOWN).update(
            starts_at=timezone.now()
        ):
            catch_up(code=room.code)
    return fresh(room)


def connected(room):
    """Its owner's page has connected, which begins a game that awaited them."""
    see(room, fresh(room).owner)
    return fresh(room)


def any_set(room):
    return board_of(room).table.valid_claims()[0]


def non_set(room):
    table = board_of(room).table
    valid = set(map(frozenset, table.valid_claims()))
    groups = combinations(table.board, table.mode.pattern.size)
    return next(cards for cards in groups if frozenset(cards) not in valid)


def claim(room, by, cards=None):
    return claims.claim(code=room.code, by=by, cards=any_set(room) if cards is None else cards)


def play_out(room, *players):
    """Take turns to claim until the game is over, and return it."""
    turn = 0
    while (room := fresh(room)).is_playing:
        player, board = players[turn % len(players)], room.game.boards.get()
        cards = board.table.valid_claims()[0]
        if board.game.rules.twist.face_down:
            for card in cards:
                claims.turn(code=room.code, by=player, place=board.cards.index(card))
        else:
            claim(room, player, cards)
        turn += 1
    return room.game


def race(wait, room, *finders, seconds=5):
    """Play a short game in which these people find its Sets, in this order."""
    sets = [
        card
        for tail in NO_OTHER_SETS[: len(finders)]
        for card in (f"0{tail}", f"1{tail}", f"2{tail}")
    ]
    see(room, *roles(room))
    start(room, sets, only=True)
    for finder in finders:
        wait(seconds=seconds)
        claim(room, finder)
    game = fresh(room).game
    assert game.is_completed
    return game


def figures(user, mode="normal"):
    return user.statistics.filter(mode=mode).first() or Statistics()


def scores(room):
    return {each.user: each.points for each in fresh(room).game.participants.all()}


def roles(room):
    return {seat.user: seat.role for seat in room.seats.present()}


def see(room, *users):
    """These people's browsers or programs have just been in touch."""
    for user in users:
        visit(fresh(room), room.seats.get(user=user))
