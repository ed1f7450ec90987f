import pytest

from games import actions
from games.models import RatingChange
from tests.support.playing import (
    ONE_TWO_THREE,
    any_set,
    claim,
    figures,
    open_room,
    play_out,
    race,
    refused,
    result_of,
    start,
)


def ratings(*users):
    return [figures(user).rating for user in users]


def test_the_winner_gains_what_an_equal_loser_loses(wait, mia, noor):
    game = race(wait, open_room(mia, noor), noor, mia, noor)
    won, lost = ratings(noor, mia)
    assert 1230 < won < 1300
    assert won - 1200 == 1200 - lost
    assert round(result_of(game, noor).rating_after) == won
    assert figures(noor, "junior").rating is None


def test_a_rating_is_provisional_until_it_has_settled(wait, mia, noor):
    room = open_room(mia, noor)
    race(wait, room, mia)
    assert figures(mia).is_provisional
    for winner in [noor, mia] * 5:
        race(wait, room, winner)
    assert not figures(mia).is_provisional


def test_guests_and_latecomers_are_left_out(wait, mia, noor, omar, ada):
    room = start(open_room(mia, noor, ada))
    actions.join_room(code=room.code, by=omar)
    for finder in (ada, ada, omar, omar, mia):
        claim(room, finder)
    for player in (omar, ada, noor, mia):
        actions.leave_room(code=room.code, by=player)
    assert ratings(ada, omar) == [None, None]
    assert figures(mia).rating > 1200 > figures(noor).rating


def test_one_registered_player_is_not_enough(wait, mia, ada):
    race(wait, open_room(mia, ada), mia)
    assert not RatingChange.objects.exists()


def test_those_who_share_last_place_lose_the_same(wait, mia, noor, omar):
    race(wait, open_room(mia, noor, omar), mia)
    assert figures(noor).rating == figures(omar).rating < 1200


def test_a_game_in_which_nobody_scored_is_not_rated(mia, noor):
    room = start(open_room(mia, noor))
    actions.end_game(code=room.code, by=mia)
    assert not RatingChange.objects.exists()


def test_a_leaver_is_rated_on_their_score(wait, mia, noor):
    room = start(open_room(mia, noor), ONE_TWO_THREE, only=True)
    actions.leave_room(code=room.code, by=noor)
    claim(room, mia)
    assert figures(noor).rating < 1200


INTERFERENCE = {
    "end": lambda room, host, other: actions.end_game(code=room.code, by=host),
    "close": lambda room, host, other: actions.close_room(code=room.code, by=host),
    "kick": lambda room, host, other: actions.kick(code=room.code, by=host, name=other.username),
}


@pytest.mark.parametrize("how", INTERFERENCE)
def test_a_host_who_interferes_from_behind_is_rated_as_things_stand(wait, mia, noor, how):
    room = start(open_room(mia, noor))
    claim(room, noor)
    INTERFERENCE[how](room, mia, noor)
    wait(minutes=2)
    play_out(room, mia)
    assert figures(noor).rating > 1200 > figures(mia).rating
    assert RatingChange.objects.count() == 2


@pytest.mark.parametrize("how", INTERFERENCE)
def test_a_host_who_interferes_while_leading_gains_nothing(wait, mia, noor, ada, how):
    room = start(open_room(mia, noor, ada))
    for finder in (ada, ada, mia):
        claim(room, finder)
    INTERFERENCE[how](room, mia, noor)
    play_out(room, ada)
    assert not RatingChange.objects.exists()


def test_kicking_a_spectator_leaves_the_game_rated(wait, mia, noor, ada):
    room = start(open_room(mia, noor), ONE_TWO_THREE, only=True)
    actions.join_room(code=room.code, by=ada, watch=True)
    actions.kick(code=room.code, by=mia, name="Ada")
    claim(room, mia)
    assert figures(mia).rating > 1200


def test_a_guest_host_who_leads_leaves_the_game_unrated(ada, mia, noor):
    room = start(open_room(ada, mia, noor))
    for finder in (ada, ada, mia):
        claim(room, finder)
    actions.end_game(code=room.code, by=ada)
    assert not RatingChange.objects.exists()


def test_a_gain_from_a_mid_game_rating_is_taken_back_if_the_result_is_held(wait, mia, noor, ada):
    room = start(open_room(mia, noor, ada))
    claim(room, noor)
    actions.kick(code=room.code, by=mia, name="Ada")
    play_out(room, noor)
    assert ratings(mia, noor) == [None, None]


def test_a_token_is_no_way_out_of_a_lost_game(mia, noor):
    room = start(open_room(mia, noor))
    for _ in range(5):
        claim(room, mia)
    with refused("rated_game"):
        actions.claim(code=room.code, by=noor, cards=any_set(room), by_program=True)
