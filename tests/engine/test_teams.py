"""How sides rank, and how players are dealt into teams."""

from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from games.engine import MODES, deal
from games.engine.formats import RACE, SHARED, TOGETHER, Progress
from games.engine.table import most_claims
from games.engine.teams import TEAMS, even_teams


class Player(NamedTuple):
    progress: Progress


def standings(rules, *players):
    sides = rules.sides(map(Player, players), most_claims=27)
    return [(side.rank, side.progress.team, side.progress.points) for side in sides]


def test_a_player_alone_is_a_side_of_one():
    leaver = Progress(5, has_forfeited=True)
    ranked = [(1, 0, 2), (2, 0, 0), (2, 0, 0), (4, 0, 5)]
    assert standings(SHARED, Progress(), leaver, Progress(2), Progress()) == ranked


def test_together_is_one_side_even_if_someone_leaves():
    assert standings(TOGETHER, Progress(2), Progress(5, has_forfeited=True)) == [(1, 0, 7)]


def test_on_one_board_a_team_adds_up_everyones_sets_and_the_first_there_wins_a_tie():
    late, leaver = Progress(1, 6, team=1, is_starter=False), Progress(2, 5, has_forfeited=True)
    players = Progress(2, 2, team=1), late, Progress(1, 3, team=2), leaver._replace(team=2)
    assert standings(SHARED, *players) == [(1, 2, 3), (2, 1, 3)]


def test_in_a_race_a_team_of_four_can_beat_a_team_of_five():
    five, four = [Progress(4, team=1)] * 5, [Progress(4, team=2)] * 3 + [Progress(5, team=2)]
    assert standings(RACE, *five, *four) == [(1, 2, 4.25), (2, 1, 4)]


def test_a_latecomer_is_left_out_of_the_average_even_if_they_are_the_whole_team():
    late = Progress(9, is_starter=False)
    players = Progress(2, team=1), late._replace(team=1), late._replace(team=2)
    assert standings(RACE, *players) == [(1, 1, 2), (2, 2, 0)]


def test_clearing_with_fewer_sets_is_no_worse_and_the_first_team_to_its_score_wins_a_tie():
    def cleared(points, ms, team):
        return Progress(points, has_finished=True, last_move_ms=ms, team=team)

    players = cleared(25, 10, 1), cleared(25, 91, 1), cleared(23, 80, 2), cleared(24, 90, 2)
    assert standings(RACE, *players, Progress(26, team=3)) == [(1, 2, 27), (2, 1, 27), (3, 3, 26)]


def test_a_tie_is_won_only_over_a_side_that_nothing_else_puts_below():
    def won(rules, *players):
        return [side.has_won_tie for side in rules.sides(map(Player, players), most_claims=27)]

    first, second = Progress(2, 3, last_move_ms=30), Progress(2, 4, last_move_ms=40)
    assert won(SHARED, second, first, Progress(), Progress()) == [True, False, False, False]
    assert won(SHARED, first, second._replace(has_forfeited=True)) == [False, False]
    assert won(RACE, first, second) == [True, False]
    assert won(RACE, first._replace(has_finished=True), second) == [False, False]


def test_equal_averages_tie_whatever_the_sizes():
    three = [Progress(points, team=1) for points in (1, 0, 0)]
    six = [Progress(points, team=2) for points in (1, 1, 0, 0, 0, 0)]
    assert [rank for rank, *_ in standings(RACE, *six, *three)] == [1, 1]


@pytest.mark.parametrize(
    ("key", "most"), [("normal", 27), ("junior", 9), ("ultraset", 20), ("chain", 40)]
)
def test_the_most_claims_that_a_deck_could_hold(key, most):
    assert most_claims(MODES[key], MODES[key].deck) == most


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_no_game_has_more_claims_and_one_where_cards_stay_has_exactly_that_many(mode):
    chance = Random(1)
    deck = tuple(chance.sample(mode.deck, 27))
    table, count = deal(mode, deck), 0
    while claims := table.valid_claims():
        table, count = table.claim(chance.choice(claims)), count + 1
    assert (
        count == most_claims(mode, deck)
        if mode.twist.find_all
        else count <= most_claims(mode, deck)
    )


def test_no_two_teams_share_a_name_a_colour_or_a_symbol():
    assert all(len(set(column)) == 6 for column in zip(*TEAMS.values(), strict=True))


@pytest.mark.parametrize("count", range(2, 7))
@pytest.mark.parametrize("players", [0, 1, 5, 28, 100])
@pytest.mark.parametrize("is_averaged", [False, True])
def test_sizes_differ_by_one_at_most(count, players, is_averaged):
    chance = Random(players)
    dealt = even_teams([chance.random() for _ in range(players)], count, is_averaged=is_averaged)
    sizes = [Counter(dealt)[team] for team in range(1, count + 1)]
    assert sum(sizes) == players
    assert max(sizes) - min(sizes) <= 1


def test_the_quickest_player_gets_the_slowest_teammates():
    assert even_teams([1, 9, 2, 5, 3, 4], 2, is_averaged=False) == [1, 1, 2, 2, 1, 2]


def test_an_odd_player_helps_the_weaker_sum_and_holds_back_the_stronger_average():
    assert even_teams([9, 4, 1], 2, is_averaged=False) == [1, 2, 2]
    assert even_teams([9, 4, 1], 2, is_averaged=True) == [1, 2, 1]
