"""Whatever four people and the clock do to a room, in any order, it stays sound."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from accounts.refusals import Refused
from games.core.actions.claims import claim
from games.core.actions.games import end_game, start_game
from games.core.actions.practice import set_paused
from games.core.actions.presence import visit
from games.core.actions.rooms import close_room, configure_room
from games.core.actions.seats import join_room, kick, leave_room
from games.engine.formats import SHARED
from games.models import Participant, RatingChange, Room, Statistics
from tests.support.playing import board_of, fresh, guest, member, open_room, replayed, see

people = st.integers(0, 3)
team_counts = st.sampled_from([0, 0, 2, 3])


def test_a_room_stays_sound(db, wait, monkeypatch):
    monkeypatch.setattr(Room, "format_rules", replace(SHARED, max_players=3))
    monkeypatch.setattr("games.core.actions.games.shuffled_deck", lambda mode: mode.deck[:15])

    class RoomMachine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            self.people = [member("Mia"), member("Noor"), member("Omar"), guest("Ada")]
            self.room = open_room(*self.people[:2])
            self.version = 0

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        def attempt(self, action, who=None, **arguments):
            """By the host, unless someone else is named."""
            by = fresh(self.room).host if who is None else self.people[who]
            with suppress(Refused):
                action(code=self.room.code, by=by or self.people[0], **arguments)

        @initialize(practice=st.booleans(), late_join=st.booleans(), teams=team_counts)
        def set_up(self, practice, late_join, teams):
            self.attempt(configure_room, is_practice=practice, late_join=late_join, teams=teams)

        @rule(teams=team_counts)
        def choose_teams(self, teams):
            self.attempt(configure_room, teams=teams)

        @rule(who=people, watch=st.booleans())
        def join(self, who, watch):
            self.attempt(join_room, who, watch=watch)

        @rule(who=people)
        def leave(self, who):
            self.attempt(leave_room, who)

        @rule(whom=people)
        def kick(self, whom):
            self.attempt(kick, name=self.people[whom].username)

        @rule(who=st.none() | people, waits=st.booleans())
        def start(self, who, waits):
            self.attempt(start_game, who)
            if waits:
                self.pass_time(3, present=set(range(4)))

        @rule(who=people, times=st.integers(1, 4), is_valid=st.booleans())
        def claim(self, who, times, is_valid):
            for _ in range(times):
                if fresh(self.room).game:
                    board = board_of(self.room)
                    claims = board.table.valid_claims() if is_valid else []
                    self.attempt(claim, who, cards=[*claims, board.cards[1:4]][0])

        @rule(is_paused=st.booleans())
        def pause(self, is_paused):
            self.attempt(set_paused, is_paused=is_paused)

        @rule(dice=st.integers(0, 9))
        def end_or_close(self, dice):
            self.attempt(close_room if dice == 9 else end_game)

        @rule(seconds=st.sampled_from([1, 3, 16, 31, 1801]), present=st.sets(people))
        def pass_time(self, seconds, present):
            wait(seconds=seconds)
            seated = [seat.user for seat in self.room.seats.present()]
            with suppress(Refused):
                see(self.room, *(self.people[n] for n in present if self.people[n] in seated))
                visit(fresh(self.room), None)
            assert not Room.objects.overdue().exists()

        @invariant()
        def the_lineup_is_sound(self):
            room = fresh(self.room)
            assert room.version >= self.version
            self.version = room.version
            players = room.seats.players()
            assert players.count() <= 3
            assert all(bool(room.teams) <= seat.team <= room.teams for seat in players)
            assert not players.filter(is_kicked=True, leaves_after_game=False).exists()
            assert room.is_playing or not room.seats.filter(leaves_after_game=True).exists()
            if players or (room.host and not room.closed_at):
                assert room.seats.present().filter(user=room.host).exists()
            if room.is_playing:
                active = set(room.game.participants.filter(has_left=False).values_list("user"))
                assert set(players.filter(is_online=True).values_list("user")) <= active
                assert active <= set(players.values_list("user"))
            assert room.games.filter(ended_at=None).count() == room.is_playing

        @invariant()
        def every_game_replays_and_is_counted_once(self):
            for game in self.room.games.all():
                board = game.boards.get()
                assert replayed(board) == board.table
                if game.teams and game.ended_at:
                    assert sum(team.score for team in game.team_scores) == board.move_count
                assert sum(each.points for each in game.participants.all()) == board.move_count
            played = list(Participant.objects.values_list("user", "game__ended_at"))
            counted = Counter()
            for user, games in Statistics.objects.values_list("user", "games"):
                counted[user] += games
            assert counted == Counter(user for user, ended_at in played if ended_at)
            rated = RatingChange.objects.filter(is_correction=False).values_list("user", flat=True)
            assert Counter(rated) <= Counter(user for user, _ in played)

    options = settings(
        max_examples=30, stateful_step_count=30, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(RoomMachine, settings=options)
