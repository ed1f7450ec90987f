"""First to N wins, and the host's say over who plays."""

import pytest

from accounts.actions import merge_guest
from games.core.actions.computers import add_computer, play_computer_meanwhile
from games.core.actions.games import end_game
from games.core.actions.rooms import configure_room
from games.core.actions.seats import join_room, kick, leave_room, seat_person
from games.core.rendering.json import room_json
from games.models import Room, Verdict
from games.moderation.actions.rooms import rule_on_result
from tests.support.clubs import gather, make_class
from tests.support.pages import html
from tests.support.playing import (
    claim,
    fresh,
    guest,
    moderator,
    open_room,
    race,
    refused,
    result_of,
    roles,
    scores,
    see,
    start,
    view_of,
)

DECK = ("0000", "1000", "2000")


@pytest.fixture
def final(ada, ben):
    return open_room(ada, ben, first_to=2)


def standing(room):
    """As the API and the stream give it."""
    sent = room_json(view_of(room))
    return {line["name"]: line["wins"] for line in sent["match_score"]}, sent["match_winner"]


def move(room, person, role):
    seat_person(code=room.code, by=fresh(room).host, name=person.username, role=role)


def test_the_first_to_two_wins_takes_the_match_and_the_next_starts_level(wait, final, ada, ben):
    assert standing(final) == ({}, None)
    for winner in (ada, ben):
        race(wait, final, winner)
    assert standing(final) == ({"Ada": 1, "Ben": 1}, None)
    race(wait, final, ben)
    assert standing(final) == ({"Ben": 2, "Ada": 1}, "Ben")
    start(final)
    assert standing(final) == ({"Ada": 0, "Ben": 0}, None)


def test_wins_from_before_the_match_and_games_ended_early_count_for_nothing(wait, room, ada, ben):
    race(wait, room, ada)
    configure_room(code=room.code, by=ada, first_to=1)
    assert standing(room) == ({}, None)
    claim(start(room), ada)
    end_game(code=room.code, by=ada)
    assert standing(room) == ({"Ada": 0, "Ben": 0}, None)


def test_players_who_reach_the_goal_together_play_on(wait, ada, ben):
    final = start(open_room(ada, ben, first_to=1, format="race"), DECK, only=True)
    wait(seconds=5)
    for player in (ada, ben):  # The clock stands still, so it is a dead heat.
        claim(final, player, DECK)
    assert standing(final) == ({"Ada": 1, "Ben": 1}, None)
    configure_room(code=final.code, by=ada, format="shared")
    race(wait, final, ben)
    assert standing(final)[1] == "Ben"


@pytest.mark.parametrize("crowd", [0, Room.CROWD])
def test_a_newcomer_watches_until_the_match_is_won(wait, final, ada, ben, cy, crowd):
    race(wait, final, ada)
    for number in range(crowd):
        join_room(code=final.code, by=guest(f"Fan{number}"), watch=True)
    join_room(code=final.code, by=cy)
    assert roles(final)[cy] == "next"
    race(wait, final, ada)
    assert set(scores(final)) == {ada, ben}
    assert roles(final)[cy] == "player"
    assert standing(final) == ({"Ada": 2, "Ben": 0}, "Ada")


def test_someone_offline_at_the_start_cannot_walk_into_the_match(final, ada, ben, cy):
    join_room(code=final.code, by=cy)
    final.seats.filter(user=cy).update(is_online=False)
    see(start(final), cy)
    assert set(scores(final)) == {ada, ben}


def test_a_player_who_leaves_keeps_their_score_and_their_place(wait, final, ben):
    race(wait, final, ben)
    leave_room(code=final.code, by=ben)
    assert standing(final) == ({"Ben": 1, "Ada": 0}, None)
    join_room(code=final.code, by=ben)
    assert roles(final)[ben] == "player"


def test_a_player_who_comes_back_as_a_guest_gets_their_place_by_logging_in(wait, ada, mia, cy):
    race(wait, room := open_room(ada, mia, first_to=2), mia)
    leave_room(code=room.code, by=mia)
    join_room(code=room.code, by=cy)
    merge_guest(guest=cy, account=mia)
    assert (roles(room)[mia], standing(room)) == ("player", ({"Mia": 1, "Ada": 0}, None))


def test_logging_in_does_not_pool_the_wins_of_two_rivals(wait, ada, mia, cy):
    room = open_room(ada, mia, cy, first_to=2)
    for winner in (mia, cy):
        race(wait, room, winner)
    merge_guest(guest=cy, account=mia)
    assert standing(room) == ({"Mia": 1, "Ada": 0}, None)


def test_logging_in_does_not_undo_a_move_to_the_audience(wait, ada, mia, cy):
    race(wait, room := open_room(ada, mia, first_to=2), mia)
    move(room, mia, "spectator")
    leave_room(code=room.code, by=mia)
    join_room(code=room.code, by=cy)
    merge_guest(guest=cy, account=mia)
    assert roles(room)[mia] == "next"


def test_a_match_that_its_owner_walked_away_from_keeps_nobody_out(settings, wait, final, ada, cy):
    race(wait, final, ada)
    wait(seconds=settings.ABANDONED_AFTER.total_seconds() + 1)
    join_room(code=final.code, by=cy)
    assert (roles(final)[cy], standing(final)) == ("player", ({}, None))


def test_a_race_with_hidden_scores_counts_only_once_it_is_over(wait, ada, ben):
    room = start(open_room(ada, ben, first_to=1, format="race", hides_scores=True), DECK, only=True)
    claim(room, ben, DECK)
    assert standing(room) == ({"Ada": 0, "Ben": 0}, None)
    wait(seconds=1)
    claim(room, ada, DECK)
    assert standing(room) == ({"Ben": 1, "Ada": 0}, "Ben")


def test_a_pupil_who_comes_late_waits_for_the_end_of_the_classs_match(wait, mia):
    club, pia, tom, late = make_class(mia, "Pia", "Tom", "Lea")
    room = gather(club, pia, tom)
    configure_room(code=room.code, by=mia, first_to=2, format="shared")
    race(wait, room, pia)
    gather(club, late)
    race(wait, room, pia)
    assert late not in scores(room)
    assert (roles(room)[late], standing(room)[1]) == ("player", "Pia")


def test_a_match_against_a_computer_is_a_match_like_any_other(ada, ben):
    room = open_room(ada, first_to=2)
    add_computer(code=room.code, by=ada, level=1)
    computer = room.seats.get(user__computer_level=1).user
    claim(start(room, DECK, only=True), ada)
    join_room(code=room.code, by=ben)
    assert (roles(room)[ben], standing(room)) == ("next", ({"Ada": 1, computer.username: 0}, None))


def test_a_match_is_called_off_when_only_the_audience_is_left(wait, final, ada, ben, cy):
    race(wait, final, ada)
    join_room(code=final.code, by=cy)
    for player in (ada, ben):
        leave_room(code=final.code, by=player)
    assert (roles(final), standing(final)) == ({cy: "player"}, ({}, None))


def test_a_longer_match_or_another_mode_keeps_the_score(wait, final, ada):
    race(wait, final, ada)
    configure_room(code=final.code, by=ada, first_to=3, mode="junior")
    assert standing(final) == ({"Ada": 1, "Ben": 0}, None)


@pytest.mark.parametrize("first_to", [0, 1])
def test_a_goal_that_has_been_reached_calls_the_match_off(wait, final, ada, cy, first_to):
    race(wait, final, ada)
    join_room(code=final.code, by=cy)
    configure_room(code=final.code, by=ada, first_to=first_to)
    assert (roles(final)[cy], standing(final)) == ("player", ({}, None))


@pytest.mark.parametrize("options", [{"first_to": -1}, {"first_to": 21}, {"format": "together"}])
def test_a_match_that_nobody_could_win_is_refused(final, ada, options):
    with refused("bad_first_to"):
        configure_room(code=final.code, by=ada, **options)
    with refused("bad_first_to"):
        open_room(ada, **{"first_to": 2} | options)


def test_voiding_a_win_reopens_its_match_but_leaves_a_later_match_alone(wait, final, ada):
    judge = moderator("Judge")
    first, second = race(wait, final, ada), race(wait, final, ada)
    rule_on_result(result_of(second, ada), by=judge, verdict=Verdict.VOID)
    assert standing(final) == ({"Ada": 1, "Ben": 0}, None)
    race(wait, final, ada)
    wait(seconds=1)
    race(wait, final, ada)
    rule_on_result(result_of(first, ada), by=judge, verdict=Verdict.VOID)
    assert standing(final) == ({"Ada": 1, "Ben": 0}, None)


def test_a_computer_played_meanwhile_keeps_nobody_out(ada, ben):
    room = open_room(ada, visibility="public", first_to=2)
    play_computer_meanwhile(code=room.code, by=ada)
    join_room(code=room.code, by=ben)
    assert roles(room)[ben] == "player"


def test_someone_moved_to_the_audience_cannot_play_until_the_game_is_over(wait, room, ada, ben):
    move(room, ben, "spectator")
    join_room(code=room.code, by=ben)
    leave_room(code=room.code, by=ben)
    join_room(code=room.code, by=ben)
    race(wait, room, ada)
    assert set(scores(room)) == {ada}
    assert roles(room)[ben] == "player"


def test_the_host_can_seat_a_newcomer_and_referee(wait, final, ada, ben, cy):
    race(wait, final, ben)
    join_room(code=final.code, by=cy)
    move(final, cy, "player")
    move(final, ada, "spectator")
    assert set(scores(start(final))) == {ben, cy}


def test_the_host_cannot_unseat_a_rival_in_a_rated_game(mia, noor):
    claim(room := start(open_room(mia, noor)), noor)
    with refused("rated_game"):
        move(room, noor, "spectator")
    assert roles(room)[noor] == "player"


def test_moves_that_make_no_sense_are_refused(ada, ben):
    room = open_room(ada, ben, visibility="public")
    add_computer(code=room.code, by=ada, level=1)
    kick(code=room.code, by=ada, name="Ben")
    join_room(code=room.code, by=ben, watch=True)
    with refused("not_eligible", "removed"):
        move(room, ben, "player")
    with refused("not_eligible", "computer"):
        move(room, room.seats.get(user__computer_level=1).user, "spectator")
    with refused("bad_role"):
        move(room, ben, "left")


def test_the_room_and_the_big_screen_show_the_score_and_the_winner(wait, client_of, final, ada):
    def words(path, selector):
        node = html(client_of(ada).get(final.get_absolute_url() + path)).css_first(selector)
        return " ".join(node.text(separator=" ").split())

    race(wait, final, ada)
    assert words("", "#match") == words("screen/", ".match") == "First to 2 wins Ada 1 Ben 0"
    race(wait, final, ada)
    assert words("", "#results h2") == words("screen/", ".match-winner") == "Ada wins the match!"
    assert words("", "#results #start") == "New match"
