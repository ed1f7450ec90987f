"""How teams score, who wins, and what the records then say."""

import pytest
from django.utils import timezone

from games.core.actions.computers import add_computer
from games.core.actions.games import end_game
from games.core.actions.presence import catch_up
from games.core.actions.rebuilding import rebuild_statistics
from games.core.actions.rooms import configure_room
from games.core.actions.seats import join_room, kick, leave_room
from games.core.rendering.json import room_json
from games.models import ClubStanding, ComputerPlan, Period, Standing, Verdict
from games.moderation.actions.rooms import rule_on_result
from games.records.queries import head_to_head
from tests.support.clubs import gather, make_club
from tests.support.playing import (
    claim,
    figures,
    fresh,
    guest,
    moderator,
    race,
    result_of,
    roles,
    see,
    start,
    view_of,
)
from tests.support.racing import score, seen_by, short_deck
from tests.support.teams import move_to_team, room_in_teams, team_scores, teams_of


@pytest.fixture
def dee(db):
    return guest("Dee")


def team_race(*teams, **options):
    return start(room_in_teams(*teams, format="race", **options), short_deck(4), only=True)


def run_out_of_time(wait, room):
    wait(seconds=fresh(room).time_limit)
    catch_up(code=room.code)
    return fresh(room).game


def winners(game):
    return {p.user.username for p in game.participants.all() if p.result.is_win}


def test_on_one_board_the_whole_team_with_the_most_sets_wins(wait, ada, ben, cy, dee):
    room = room_in_teams([ada], [ben, cy, dee])
    game = race(wait, room, ada, ada, ada, ben, ben, cy, cy)
    assert team_scores(room) == [(2, 4), (1, 3)]
    assert [result_of(game, each).rank for each in (ada, ben, cy, dee)] == [2, 1, 1, 1]
    assert winners(game) == {"Ben", "Cy", "Dee"}
    assert {line.person.name: line.seat.wins for line in view_of(room).players}["Dee"] == 1


def test_the_team_that_got_there_first_wins_a_tie(wait, ada, ben, cy):
    game = race(wait, room_in_teams([ada], [ben, cy]), ada, ben, cy, ada)
    assert [(t.number, t.rank, t.has_won_tie) for t in game.team_scores] == [
        (2, 1, True),
        (1, 2, False),
    ]


def test_a_race_averages_those_who_started_with_leavers_and_without_latecomers(
    wait, ada, ben, cy, dee
):
    room, late = team_race([ada, ben, cy], [dee]), guest("Late")
    leave_room(code=room.code, by=cy)  # Before anyone has scored.
    score(room, ada, 2)
    score(room, ben, 3)
    kick(code=room.code, by=ada, name="Ben")
    score(room, dee, 2)
    join_room(code=room.code, by=late)
    score(room, late, 1)
    assert teams_of(room)["Late"] == 1
    assert team_scores(room) == [(2, 2), (1, pytest.approx(5 / 3))]
    run_out_of_time(wait, room)
    assert team_scores(room) == [(2, 2), (1, pytest.approx(5 / 3))]

    see(room, ada, dee, late)
    score(start(room), late, 3)
    assert team_scores(room) == [(1, 1.5), (2, 0)]


def test_clearing_a_deck_counts_as_the_most_that_it_could_hold(wait, ada, ben, cy):
    deck = (*short_deck(1), "0011", "0101", "1110")  # Six cards, but only one Set.
    room = start(room_in_teams([ada, ben], [cy], format="race"), deck, only=True)
    for player in (ada, cy):
        wait(seconds=1)
        score(room, player)
    assert team_scores(room) == [(2, 2), (1, 1)]
    wait(seconds=1)
    score(room, ben)
    assert team_scores(room) == [(2, 2), (1, 2)]
    assert winners(fresh(room).game) == {"Cy"}


def test_an_emptied_team_keeps_its_score_but_its_leavers_get_no_win(wait, ada, ben, cy):
    room = team_race([ada], [ben, cy])
    score(room, ben, 3)
    for leaver in (ben, cy):
        leave_room(code=room.code, by=leaver)
    score(room, ada)
    game = run_out_of_time(wait, room)
    assert team_scores(room) == [(2, 1.5), (1, 1)]
    assert winners(game) == set()


def test_a_team_with_nobody_in_it_comes_last_and_is_nobody_to_beat(wait, ada, ben):
    room = room_in_teams([], [ada, ben])
    game = race(wait, room, ada, ben)
    assert room_json(view_of(room))["team_scores"] == [
        {"team": 2, "score": 2, "rank": 1},
        {"team": 1, "score": 0, "rank": None},
    ]
    assert (winners(game), figures(ada).recent_results) == (set(), ["together"])


def test_nobody_wins_a_race_with_no_set_or_a_game_that_was_ended_early(wait, ada, ben):
    room = team_race([ada], [ben])
    assert run_out_of_time(wait, room).winning_teams == []
    assert winners(fresh(room).game) == set()
    see(room, ada, ben)
    score(start(room), ben)
    end_game(code=room.code, by=ada)
    assert (fresh(room).game.winning_teams, team_scores(room)) == ([], [(2, 1), (1, 0)])


@pytest.mark.parametrize(("game_format", "points"), [("shared", 1), ("race", 0.5)])
def test_a_computer_scores_for_its_team(wait, ada, ben, game_format, points):
    room = room_in_teams([ada], [ben], format=game_format)
    add_computer(code=room.code, by=ada, level=4)
    [computer] = (person for person in roles(room) if person.is_computer)
    move_to_team(room, computer, 2)
    start(room)
    wait(seconds=1)
    ComputerPlan.objects.update(due_at=fresh(room).game.started_at)
    catch_up(code=room.code)
    assert team_scores(room) == [(2, points), (1, 0)]


@pytest.mark.parametrize("game_format", ["shared", "race"])
def test_hidden_scores_hide_the_teams_and_their_order(ada, ben, cy, game_format):
    room = start(room_in_teams([ada], [ben, cy], format=game_format, hides_scores=True))
    before = view_of(room).team_scores
    score(room, ben)
    assert view_of(room).team_scores == before
    for viewer in (ada, ben, cy):
        assert room_json(seen_by(room, viewer))["team_scores"] == [
            {"team": 1, "score": None, "rank": None},
            {"team": 2, "score": None, "rank": None},
        ]
    end_game(code=room.code, by=ada)
    assert team_scores(room)[0][0] == 2


def test_hidden_scores_dont_tell_whether_a_latecomer_who_left_had_scored(ada, ben, cy):
    def shown_after(sets):
        room = team_race([ada], [ben], [], hides_scores=True)
        join_room(code=room.code, by=cy)
        score(room, cy, sets)
        leave_room(code=room.code, by=cy)
        return view_of(room).team_scores

    assert shown_after(sets=0) == shown_after(sets=1)


@pytest.mark.parametrize(("by_program", "wins"), [(False, [1, 1, 0]), (True, [])])
def test_a_club_counts_a_team_race_unless_a_program_helped(wait, mia, ada, ben, by_program, wins):
    room = gather(make_club(mia, ada, ben), mia, ada, ben)
    configure_room(code=room.code, by=mia, format="race", teams=2)
    for person, team in ((mia, 1), (ada, 1), (ben, 2)):
        move_to_team(room, person, team)
    score(start(room), ada, by_program=by_program)
    run_out_of_time(wait, room)
    lines = ClubStanding.objects.filter(since=Period.ALL.start(timezone.localdate()))
    assert [line.wins for line in lines.order_by("-wins")] == wins


def test_a_game_in_teams_is_casual_and_sets_no_record(wait, ada, ben):
    room = room_in_teams([ada], [ben])
    assert not room_json(view_of(room))["is_rated"]
    game = race(wait, room, ada)
    assert (game.casual_reason, game.unranked_reason) == ("teams", "teams")
    assert (figures(ada).rating, head_to_head(ada, ben)) == (None, (0, 0))

    leave_room(code=room.code, by=ben)
    race(wait, room, ada)
    configure_room(code=room.code, by=ada, format="race", time_limit=60)
    score(start(room), ada)
    assert not run_out_of_time(wait, room).is_sprint
    assert (figures(ada).games, figures(ada).best_ms, figures(ada).best_sprint) == (3, None, None)
    assert not Standing.objects.exists()


def test_a_rebuild_gives_the_same_wins_and_a_voided_result_loses_only_its_own(wait, ada, ben, cy):
    game = race(wait, room_in_teams([ada, ben], [cy]), ada, ada, cy)
    rule_on_result(result_of(game, ada), by=moderator("Judge"), verdict=Verdict.VOID)
    rebuild_statistics([ben.pk, cy.pk])
    assert [figures(each).wins for each in (ada, ben, cy)] == [0, 1, 0]
    assert [figures(each).recent_results for each in (ben, cy)] == [["won"], ["lost"]]


def test_the_last_game_keeps_its_teams_when_the_next_has_others(wait, ada, ben, cy):
    room = room_in_teams([ada, ben], [cy])
    race(wait, room, ben)
    move_to_team(room, ben, 2)
    assert (teams_of(room)["Ben"], team_scores(room)) == (2, [(1, 1), (2, 0)])
    [first, _] = view_of(room).ending.teams
    assert [line.person.name for line in first.members] == ["Ben", "Ada"]
    claim(start(room), ben)
    assert team_scores(room) == [(2, 1), (1, 0)]
