"""Who is in which team."""

from collections import Counter

import pytest
from django.conf import settings

from accounts.actions import merge_guest
from games.core.actions.computers import add_computer, play_computer_meanwhile
from games.core.actions.games import end_game
from games.core.actions.presence import catch_up
from games.core.actions.rooms import configure_room, deal_teams
from games.core.actions.seats import join_room, leave_room
from games.models import Room, Statistics
from tests.support.playing import (
    guest,
    member,
    open_room,
    race,
    refused,
    roles,
    see,
    start,
    view_of,
)
from tests.support.teams import move_to_team, room_in_teams, team_scores, teams_of


def sizes(room):
    return sorted(Counter(teams_of(room).values()).values())


def paced(name, seconds):
    person = guest(name)
    Statistics.objects.create(user=person, mode="normal", form=[["solo", seconds * 1000]])
    return person


def test_choosing_teams_deals_everyone_and_turning_them_off_frees_everyone(ada):
    room = open_room(ada, *(guest(f"Guest{number}") for number in range(6)))
    assert (set(teams_of(room).values()), team_scores(room)) == ({None}, [])
    configure_room(code=room.code, by=ada, teams=3)
    assert (sizes(room), team_scores(room)) == ([2, 2, 3], [(1, 0), (2, 0), (3, 0)])
    configure_room(code=room.code, by=ada, teams=2)
    assert sizes(room) == [3, 4]
    configure_room(code=room.code, by=ada, teams=0)
    assert (set(teams_of(room).values()), team_scores(room)) == ({None}, [])


def test_teams_are_dealt_by_recent_pace_with_newcomers_as_the_slowest(db):
    people = [paced("Quick", 3), guest("New"), paced("Good", 5), paced("Fair", 9)]
    room = open_room(*people)
    configure_room(code=room.code, by=people[0], teams=2)
    assert teams_of(room) == {"Quick": 1, "New": 1, "Good": 2, "Fair": 2}


def test_a_computer_is_dealt_by_its_level(db):
    people = [paced("Good", 5), paced("Fair", 9), paced("Slow", 20)]
    room = open_room(*people, teams=2)
    add_computer(code=room.code, by=people[0], level=4)
    deal_teams(code=room.code, by=people[0])
    [computer] = (person.username for person in roles(room) if person.is_computer)
    assert teams_of(room) == {computer: 1, "Slow": 1, "Good": 2, "Fair": 2}


def test_dealing_at_random_ignores_pace_and_keeps_the_sizes_even(db):
    people = [paced(f"Guest{number}", number + 1) for number in range(9)]
    room, deals = open_room(*people, teams=3), set()
    for _ in range(6):  # There are 1,680 deals, so six are alike once in 10^16 runs.
        deal_teams(code=room.code, by=people[0], how="random")
        deals.add(frozenset(teams_of(room).items()))
        assert sizes(room) == [3, 3, 3]
    assert len(deals) > 1


def test_teams_last_through_games_and_other_settings(wait, ada, ben, cy):
    room = room_in_teams([ada, ben], [cy])
    race(wait, room, cy)
    configure_room(code=room.code, by=ada, teams=2, format="race", mode="junior")
    assert teams_of(start(room)) == {"Ada": 1, "Ben": 1, "Cy": 2}


@pytest.mark.parametrize("crowd", [1, Room.CROWD])
@pytest.mark.parametrize("is_playing", [False, True])
def test_a_latecomer_joins_the_smallest_team(ada, ben, cy, crowd, is_playing):
    others = [guest(f"Guest{number}") for number in range(crowd + 1)]
    room = room_in_teams([ada, *others[1:]], [ben], [others[0], guest("Dee")])
    if is_playing:
        start(room)
    join_room(code=room.code, by=cy)
    assert teams_of(room)["Cy"] == 2


def test_people_who_are_offline_dont_make_a_team_seem_large(wait, ada, ben, cy):
    gone = [guest("Gone"), guest("Also gone")]
    room = room_in_teams([ada, ben], gone)
    wait(seconds=settings.OFFLINE_AFTER.total_seconds() + 1)
    see(room, ada, ben)
    catch_up(code=room.code)
    join_room(code=room.code, by=cy)
    assert teams_of(room)["Cy"] == 2

    configure_room(code=room.code, by=ada, teams=3)
    teams = teams_of(room)
    assert {teams[name] for name in ("Ada", "Ben", "Cy")} == {1, 2, 3}
    assert sizes(room) == [1, 2, 2]


def test_leaving_and_coming_back_is_no_way_to_change_teams(ada, ben, cy):
    room = room_in_teams([ada, ben, cy], [])
    leave_room(code=room.code, by=ben)
    join_room(code=room.code, by=ben)
    assert teams_of(room)["Ben"] == 1


def test_a_spectator_has_no_team_until_the_host_puts_them_in_one(ada, ben, cy):
    room = room_in_teams([ada], [ben])
    join_room(code=room.code, by=cy, watch=True)
    assert "Cy" not in teams_of(room)
    move_to_team(room, cy, 2)
    assert teams_of(room)["Cy"] == 2


def test_a_guest_who_logs_in_keeps_their_team(ada):
    visitor, account = guest("Visitor"), member("Account")
    room = start(room_in_teams([ada], [], [visitor]))
    merge_guest(guest=visitor, account=account)
    assert teams_of(room) == {"Ada": 1, "Account": 3}


@pytest.mark.parametrize("is_in_room", [True, False])
def test_logging_in_leaves_someone_in_the_team_that_they_played_for(ada, ben, is_in_room):
    visitor, account = guest("Visitor"), member("Account")
    room = room_in_teams([ada, visitor], [ben, account])
    if is_in_room:  # Both are dealt in, and the account's part is the one that goes on.
        start(room)
        leave_room(code=room.code, by=account)
    else:  # Only the guest is dealt in.
        leave_room(code=room.code, by=account)
        start(room)
        leave_room(code=room.code, by=visitor)
    merge_guest(guest=visitor, account=account)
    join_room(code=room.code, by=account)
    played_for = 2 if is_in_room else 1
    assert teams_of(room)["Account"] == played_for
    end_game(code=room.code, by=ada)
    assert teams_of(room)["Account"] == played_for


def test_the_person_who_was_waited_for_takes_over_the_computers_team(ada, ben):
    room = room_in_teams([ada], [])
    play_computer_meanwhile(code=room.code, by=ada)
    join_room(code=room.code, by=ben)
    end_game(code=room.code, by=ada)
    assert teams_of(room) == {"Ada": 1, "Ben": 2}


def test_a_name_has_its_teams_colour(ada, ben, cy):
    room = room_in_teams([ada, cy], [ben])
    colours = {line.person.name: line.person.colour for line in view_of(room).players}
    assert colours == {"Ada": "coral", "Cy": "coral", "Ben": "sky"}


@pytest.mark.parametrize("teams", [-1, 1, 7, 10**9])
def test_there_are_two_to_six_teams(room, ada, teams):
    with refused("bad_teams", "from 2 to 6"):
        configure_room(code=room.code, by=ada, teams=teams)


@pytest.mark.parametrize("other", [{"format": "together"}, {"first_to": 2}])
def test_teams_dont_go_with_a_match_or_with_playing_together(ada, other):
    with refused("bad_teams"):
        open_room(ada, teams=2, **other)
    with refused("bad_teams"):
        configure_room(code=open_room(ada, teams=2).code, by=ada, **other)


def test_a_move_needs_a_team_that_exists_and_no_running_game(ada, ben):
    with refused("no_teams"):
        move_to_team(open_room(ada, ben), ben, 1)
    room = room_in_teams([ada], [ben])
    for team in (0, 3):
        with refused("bad_team", "from 1 to 2"):
            move_to_team(room, ben, team)
    with refused("bad_role"):
        move_to_team(room, ben, 1, role="spectator")
    with refused("bad_how"):
        deal_teams(code=room.code, by=ada, how="height")
    start(room)
    with refused("already_playing"):
        move_to_team(room, ben, 1)
    with refused("already_playing"):
        deal_teams(code=room.code, by=ada)
    assert teams_of(room) == {"Ada": 1, "Ben": 2}
