"""The one rule for rated games: which are, what leaving costs, and who may cut one short."""

from itertools import cycle

import pytest

from games.core.actions import claims
from games.core.actions.computers import add_computer
from games.core.actions.games import end_game
from games.core.actions.presence import visit
from games.core.actions.rooms import close_room, configure_room, create_room, hand_over
from games.core.actions.seats import join_room, kick, leave_room
from games.models import RatingChange
from games.moderation.actions import rooms
from games.moderation.actions.people import ban
from games.moderation.actions.reports import block
from games.moderation.actions.rooms import remove_player
from tests.support.playing import (
    ADDRESS,
    NO_OTHER_SETS,
    any_set,
    claim,
    figures,
    fresh,
    open_room,
    refused,
    result_of,
    roles,
    see,
    start,
    view_of,
)

FOUR_SETS = [f"{number}{tail}" for tail in NO_OTHER_SETS[:4] for number in "012"]

CUTTING_SHORT = {
    "end": lambda room, host, other: end_game(code=room.code, by=host),
    "close": lambda room, host, other: close_room(code=room.code, by=host),
    "kick": lambda room, host, other: kick(code=room.code, by=host, name=other.username),
}
each_way = pytest.mark.parametrize("cut_short", CUTTING_SHORT.values(), ids=list(CUTTING_SHORT))
each_ending = pytest.mark.parametrize(
    "cut_short", [CUTTING_SHORT["end"], CUTTING_SHORT["close"]], ids=["end", "close"]
)


@pytest.fixture
def score(wait):
    """These people each find a Set, at a human pace, for as long as the game lasts."""

    def find(room, *finders):
        for finder in finders:
            if fresh(room).is_playing:
                wait(seconds=2)
                claim(room, finder)

    return find


@pytest.fixture
def deal(wait):
    return lambda *players, **options: start(open_room(*players, **options), FOUR_SETS, only=True)


def ranking(room):
    participants = fresh(room).game.participants.order_by("result__rank", "pk")
    return [(each.user.username, each.exit) for each in participants]


def claim_by_token(room, by):
    claims.claim(code=room.code, by=by, cards=any_set(room), by_program=True)


def test_the_room_says_before_and_during_a_game_that_it_is_rated(wait, mia, noor, ada):
    room = open_room(mia, noor, ada)
    for view in (view_of(room), view_of(start(room))):
        assert view.stakes.is_rated
        assert [line.seat.rating for line in view.players] == [1200, 1200, None]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda room: configure_room(**room, is_casual=True), "host chose"),
        (lambda room: configure_room(**room, is_practice=True), "with hints"),
        (lambda room: add_computer(**room, level=1), "computer"),
        (lambda room: join_room(**room, by_program=True), "program"),
    ],
)
def test_a_casual_game_says_why_and_rates_nobody(score, mia, noor, omar, spoil, why):
    room = open_room(mia, noor, omar)
    spoil({"code": room.code, "by": mia})
    assert why in view_of(room).stakes.casual_because
    assert why in view_of(start(room, FOUR_SETS, only=True)).stakes.casual_because
    score(room, noor, noor, noor, omar)
    assert fresh(room).game.is_completed
    assert not RatingChange.objects.exists()


def test_a_guest_can_host_a_rated_game(deal, score, ada, mia, noor):
    score(deal(ada, mia, noor), mia, mia, mia, noor)
    assert figures(mia).rating > 1200 > figures(noor).rating


def test_a_seat_that_a_token_took_is_a_persons_once_they_open_the_page(wait, mia, noor):
    room = create_room(
        by=mia, mode="normal", visibility="private", address=ADDRESS, by_program=True
    )
    join_room(code=room.code, by=noor)
    visit(fresh(room), room.seats.get(user=mia), by_program=True)
    assert not view_of(room).stakes.is_rated
    see(room, mia)
    assert view_of(room).stakes.is_rated


@each_way
def test_until_the_first_move_the_host_can_call_it_off(deal, score, mia, noor, cut_short):
    room = deal(mia, noor)
    cut_short(room, mia, noor)
    score(room, mia, mia, mia, mia)
    assert not RatingChange.objects.exists()


def test_withdrawing_before_the_first_move_is_free(deal, score, mia, noor, omar):
    room = deal(mia, noor, omar)
    leave_room(code=room.code, by=omar)
    assert view_of(room).stakes.is_rated
    score(room, mia, mia, mia, noor)
    assert ranking(room) == [("Mia", ""), ("Noor", "")]
    assert figures(mia).rating > 1200
    assert figures(omar).games == 0


def test_a_host_can_referee_a_rated_game(deal, score, mia, noor, omar):
    room = deal(mia, noor, omar)
    join_room(code=room.code, by=mia, watch=True)
    score(room, noor, noor, noor, omar)
    assert figures(noor).rating > 1200 > figures(omar).rating


@pytest.mark.parametrize("step_out", [leave_room, join_room])
def test_a_leader_who_leaves_ranks_below_all_who_stayed(deal, score, mia, noor, ada, step_out):
    room = deal(mia, noor, ada)
    score(room, noor, noor, noor)
    step_out(code=room.code, by=noor, **({"watch": True} if step_out is join_room else {}))
    score(room, mia)
    assert ranking(room) == [("Mia", ""), ("Ada", ""), ("Noor", "left")]
    assert figures(mia).rating > 1200 > figures(noor).rating
    assert view_of(room).ending.winner.name == "Mia"


def test_a_leaver_who_is_back_by_the_end_loses_nothing(deal, score, mia, noor):
    room = deal(mia, noor)
    score(room, noor, noor, noor)
    leave_room(code=room.code, by=noor)
    join_room(code=room.code, by=noor)
    score(room, mia)
    assert ranking(room) == [("Noor", ""), ("Mia", "")]


@each_ending
@pytest.mark.parametrize("is_refereeing", [False, True])
def test_a_host_cannot_cut_it_short(deal, score, mia, noor, omar, cut_short, is_refereeing):
    room = deal(mia, noor, omar)
    join_room(code=room.code, by=mia, watch=is_refereeing)
    score(room, noor)
    leave_room(code=room.code, by=omar)
    with refused("rated_game"):
        cut_short(room, mia, noor)
    assert fresh(room).is_playing


@pytest.mark.parametrize("ender", ["Mia", "Noor", "Ada", "Omar"])
def test_the_host_or_any_player_can_end_it_after_five_minutes_with_no_set(
    wait, deal, score, omar, mia, noor, ada, ben, ender
):
    room = deal(omar, mia, noor, ada, ben)
    for watcher in (omar, ben):
        join_room(code=room.code, by=watcher, watch=True)
    by = {user.username: user for user in roles(room)}[ender]
    score(room, mia)
    wait(minutes=4)
    score(room, mia)
    wait(seconds=299)
    see(room, *roles(room))
    with refused("rated_game" if by == omar else "not_host", "five minutes"):
        end_game(code=room.code, by=by)
    wait(seconds=1)
    with refused("not_host", "Only the host"):
        end_game(code=room.code, by=ben)
    end_game(code=room.code, by=by)
    assert ranking(room) == [("Mia", ""), ("Noor", ""), ("Ada", "")]
    assert figures(mia).rating > 1200 > figures(noor).rating


def test_a_host_who_removes_a_long_gone_leader_and_wins_gains_points(wait, score, mia, noor):
    deck = [f"{number}{tail}" for tail in NO_OTHER_SETS[:7] for number in "012"]
    room = start(open_room(mia, noor), deck, only=True)
    score(room, noor)
    wait(minutes=2)
    see(room, mia)
    kick(code=room.code, by=mia, name="Noor")
    assert noor not in roles(room)
    score(room, *[mia] * 6)
    assert ranking(room) == [("Mia", ""), ("Noor", "removed")]
    assert figures(mia).rating > 1200 > figures(noor).rating


def test_being_held_is_no_way_out_of_a_loss(wait, mia, noor):
    room = start(open_room(mia, noor))
    for _ in range(6):
        claim(room, noor)
    pauses = cycle([2, 6])  # At an even pace, Mia would be held too.
    while fresh(room).is_playing:
        wait(seconds=next(pauses))
        claim(room, mia)
    assert result_of(fresh(room).game, noor).verdict == "held"
    assert figures(mia).rating > 1200 > figures(noor).rating


def test_removing_someone_unrated_changes_no_rating(deal, score, mia, noor, ada):
    room = deal(mia, noor, ada)
    score(room, noor)
    kick(code=room.code, by=mia, name="Ada")
    score(room, mia, mia, mia)
    assert figures(mia).rating > 1200 > figures(noor).rating


@each_ending
def test_an_unrated_stand_in_cannot_cut_it_short(wait, deal, score, mia, noor, ada, cut_short):
    room = deal(mia, ada, noor, visibility="public")
    score(room, noor)
    wait(seconds=30)
    see(room, ada, noor)
    assert fresh(room).host == ada
    with refused("rated_game"):
        cut_short(room, ada, noor)
    block(by=ada, person=noor)
    assert roles(room)[noor] == "player"


def test_whoever_remains_can_end_it_after_two_minutes(wait, deal, score, mia, noor):
    room = deal(mia, noor)
    configure_room(code=room.code, by=mia, has_stand_in=False)
    score(room, mia, mia, noor)
    see(room, mia)
    wait(seconds=119)
    see(room, noor)
    assert view_of(room).stakes.last_rated_id == noor.pk
    with refused("not_host", "two minutes"):
        end_game(code=room.code, by=noor)
    wait(seconds=1)
    end_game(code=room.code, by=noor)
    assert ranking(room) == [("Mia", ""), ("Noor", "")]
    assert figures(mia).rating > 1200


@pytest.mark.parametrize("finish", [end_game, leave_room])
def test_the_last_one_there_beats_those_who_left(deal, score, mia, noor, finish):
    room = deal(mia, noor)
    score(room, mia)
    leave_room(code=room.code, by=mia)
    finish(code=room.code, by=noor)
    assert ranking(room) == [("Noor", ""), ("Mia", "left")]
    assert figures(noor).rating > 1200


def test_after_the_first_move_no_token_can_unrate_the_game(deal, score, mia, noor, omar):
    room = deal(mia, noor)
    score(room, mia)
    join_room(code=room.code, by=omar)
    for player in (noor, omar, mia):
        with refused("rated_game"):
            claim_by_token(room, player)
    assert view_of(room).stakes.is_rated


def test_a_token_that_makes_the_first_move_makes_the_game_casual(deal, mia, noor):
    room = deal(mia, noor)
    claim_by_token(room, noor)
    assert "program" in view_of(room).stakes.casual_because


def test_a_programs_play_stays_out_of_its_owners_figures(deal, score, mia, noor):
    room = deal(mia, noor)
    claim_by_token(room, mia)
    score(room, noor, noor, noor)
    assert not mia.statistics.exists()
    assert (figures(noor).sets, figures(noor).median_ms) == (3, 2000)


def test_a_moderator_cannot_stop_their_own_rated_game(deal, score, mia, val):
    room = deal(mia, val)
    score(room, mia)
    with refused("own_case"):
        rooms.close_room(room, by=val, reason="I am losing")
    with refused("own_case"):
        remove_player(room.seats.get(user=mia), by=val)
    with refused("own_case"):
        ban(mia, by=val, reason="Too good", length=None)


def test_a_banned_leader_ranks_last_and_the_result_says_why(deal, score, mia, noor, val):
    room = deal(noor, mia)
    score(room, mia, mia, mia)
    ban(mia, by=val, reason="Cheating", length=None)
    score(room, noor)
    assert ranking(room) == [("Noor", ""), ("Mia", "expelled")]


@pytest.mark.parametrize("closes_the_tab", [False, True])
def test_a_passer_by_leaves_a_solo_game_solo(wait, deal, score, mia, ada, closes_the_tab):
    room = deal(mia)
    join_room(code=room.code, by=ada)
    score(room, mia)
    if closes_the_tab:
        wait(seconds=15)
        see(room, mia)
    else:
        leave_room(code=room.code, by=ada)
    score(room, mia, mia, mia)
    game = fresh(room).game
    assert (game.is_solo, figures(mia).wins) == (True, 0)
    assert result_of(game, mia).is_personal_best


def test_a_block_does_not_bar_the_way_back_into_a_rated_game(deal, score, mia, noor, omar):
    room = deal(noor, mia, omar)
    score(room, mia)
    leave_room(code=room.code, by=mia)
    block(by=noor, person=mia)
    join_room(code=room.code, by=mia)
    score(room, mia, mia, mia)
    assert ranking(room)[0] == ("Mia", "")


def test_a_seat_that_was_never_dealt_in_keeps_no_game_open(wait, score, mia, noor, omar):
    room = open_room(mia, noor, omar)
    wait(seconds=15)
    see(room, mia, noor)
    score(start(room, FOUR_SETS, only=True), mia)
    for player in (noor, mia):
        leave_room(code=room.code, by=player)
    assert figures(mia).rating > 1200


def test_a_new_owner_who_is_not_rated_leaves_the_game_rated(deal, mia, noor, ada):
    room = deal(mia, noor, ada)
    hand_over(code=room.code, by=mia, name="Ada")
    assert view_of(room).stakes.is_rated


def test_someone_who_withdrew_and_came_back_is_told_why_it_is_casual(deal, mia, noor):
    room = deal(mia, noor)
    leave_room(code=room.code, by=noor)
    join_room(code=room.code, by=noor)
    assert "left before the first move" in view_of(room).stakes.casual_because
