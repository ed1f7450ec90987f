"""Mia only plays. Whatever the others do, nobody behind her escapes, and no win costs her."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from accounts.actions import delete_account, merge_guest
from accounts.models import User
from accounts.refusals import Refused
from games import actions
from tests.support.playing import (
    any_set,
    claim,
    fresh,
    guest,
    member,
    open_room,
    result_of,
    scores,
    see,
    start,
)

pytestmark = pytest.mark.once

GAMES, STEPS = 100, 9


class Table:
    """One seeded game between Mia, one or two rivals, a guest, and an account that comes late."""

    def __init__(self, seed, wait):
        self.chance, self.wait = Random(seed), wait
        self.mia, self.spare = member("Mia"), member("Spare")
        self.rivals = [member(name) for name in ("Noor", "Omar")[: self.chance.randint(1, 2)]]
        self.others = [*self.rivals, self.spare, guest("Ada")]
        host, *rest = self.chance.sample([self.mia, *self.rivals], len(self.rivals) + 1)
        visibility = self.chance.choice(["public", "private"])
        room = open_room(host, self.others[-1], *rest, visibility=visibility)
        actions.configure_room(code=room.code, by=host, late_join=True)
        self.room = start(room, room.rules.deck[:27], only=True)
        self.done, self.removed_ahead = Counter(), set()

    def leader(self):
        playing = self.room.game.participants.filter(user__in=[self.mia, *self.rivals], exit="")
        return next((each.user for each in playing.order_by("-points", "last_move")), None)

    def find_a_set(self, who):
        self.wait(seconds=2)
        claim(self.room, who)

    def step(self):
        code, leader = self.room.code, self.leader()
        host = fresh(self.room).host
        who = host if host in self.others and self.chance.random() < 0.4 else None
        who = who or self.chance.choice(self.others)
        whom = self.chance.choice([self.mia, *self.others])
        steps = {
            "score": lambda: self.find_a_set(who),
            "Mia scores": lambda: self.find_a_set(self.mia),
            "leave": lambda: actions.leave_room(code=code, by=who),
            "join": lambda: actions.join_room(code=code, by=who),
            "watch": lambda: actions.join_room(code=code, by=who, watch=True),
            "kick": lambda: actions.kick(code=code, by=who, name=whom.username),
            "block": lambda: actions.block(by=who, person=whom),
            "hand over": lambda: actions.hand_over(code=code, by=who, name=whom.username),
            "end": lambda: actions.end_game(code=code, by=who),
            "close": lambda: actions.close_room(code=code, by=who),
            "token": lambda: self.claim_by_token(who),
            "merge": lambda: self.log_in(who),
            "delete": lambda: self.delete(who),
            "go quiet": self.go_quiet,
        }
        name = self.chance.choice([*steps, "score", "Mia scores", "kick", "join"])
        with suppress(Refused):
            steps[name]()
            self.done[name] += 1
            if name in ("kick", "block") and whom == leader and not self.is_seated(whom):
                self.removed_ahead.add(whom)

    def is_seated(self, who):
        return self.room.seats.present().filter(user=who).exists()

    def claim_by_token(self, who):
        with suppress(Refused):
            actions.claim(code=self.room.code, by=who, cards=any_set(self.room), by_program=True)

    def log_in(self, account):
        if account.is_registered:
            visitor = guest(f"Visitor {User.objects.count()}")
            actions.join_room(code=self.room.code, by=visitor)
            with suppress(Refused):
                self.find_a_set(visitor)
            merge_guest(guest=visitor, account=account)

    def delete(self, who):
        delete_account(by=who)
        self.others.remove(who)

    def go_quiet(self):
        self.wait(seconds=self.chance.choice([31, 121]))
        awake = [self.mia, *self.chance.sample(self.others, len(self.others) // 2)]
        see(self.room, *filter(self.is_seated, awake))

    def play(self):
        self.find_a_set(self.chance.choice([self.mia, self.mia, *self.rivals]))
        for _ in range(STEPS):
            if fresh(self.room).is_playing and self.others:
                self.step()
        # Mia finishes the deck. If they have got rid of her, one of them does.
        for finisher in (self.mia, *self.rivals):
            with suppress(Refused):
                while fresh(self.room).is_playing:
                    self.find_a_set(finisher)
        self.wait(minutes=31)
        actions.visit(fresh(self.room), None)
        return fresh(self.room).game


def check(table, game):
    points, hers = scores(table.room), result_of(game, table.mia)
    behind = {rival for rival in table.rivals if points[rival] < points[table.mia]}
    if table.mia in table.removed_ahead:
        behind = set(table.rivals)
    if len(behind) == len(table.rivals):
        assert hers.rating_change >= 0
    # Someone who was leading when they were removed was never behind.
    for rival in behind - table.removed_ahead:
        theirs = result_of(game, rival)
        assert theirs.rated_place > hers.rated_place
        assert theirs.rating_change < (0 if len(table.rivals) == 1 else hers.rating_change)


def test_no_sequence_saves_a_loser_or_costs_a_winner(db, wait):
    done = Counter()
    for seed in range(GAMES):
        with transaction.atomic():
            table = Table(seed, wait)
            check(table, table.play())
            done += table.done
            transaction.set_rollback(True)
    assert len(done) == 14, "Some kind of step never happened"
