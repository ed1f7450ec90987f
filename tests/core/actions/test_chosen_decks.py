"""A host deals cards of their own choice, and the game counts for nothing."""

import random

import pytest

from games.core.actions.computers import add_computer
from games.core.actions.games import end_game, restart_game, start_game
from games.core.actions.presence import catch_up
from games.core.actions.rebuilding import rebuild_statistics
from games.engine import MODES
from games.friends.queue.actions import enter_queue
from games.models import Challenge, ClubStanding, PupilWeek, Standing, Statistics, Verdict
from games.moderation.actions.rooms import rule_on_result
from games.records.queries import head_to_head
from games.solo.actions import make_challenge, play_daily, try_deck
from tests.support.clubs import gather, make_class
from tests.support.playing import (
    ADDRESS,
    ONE_TWO_THREE,
    claim,
    connected,
    fresh,
    open_room,
    play_out,
    race,
    refused,
    result_of,
    view_of,
)
from tests.support.racing import score, short_deck
from tests.tournaments.scheduling import schedule

pytestmark = pytest.mark.usefixtures("wait")

DECK = short_deck(6)
NOTICE = "Cards chosen by the host"


@pytest.fixture
def deal(wait):
    def deal(room, deck=DECK):
        start_game(code=room.code, by=fresh(room).host, deck=deck)
        wait(seconds=3)
        catch_up(code=room.code)
        return fresh(room)

    return deal


def wins(room):
    return sorted(room.seats.values_list("wins", flat=True))


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_part_of_any_modes_deck_is_played_and_reviewed(api, client, mia, mode):
    deck = random.Random(1).sample(mode.deck, 24)
    code = (room := open_room(mia, mode=mode.key)).code
    api(mia).ok("post", f"rooms/{code}/start/", deck=deck)
    board = fresh(room).game.boards.get().cards
    assert list(board) == deck[: len(board)]
    game = play_out(room, mia)
    record = api().ok("get", f"games/{game.slug}/")
    assert (record["deck"], record["outcome"], record["help"]) == (deck, "completed", "deck")
    assert NOTICE in client.get(game.get_absolute_url()).text


def test_the_largest_deck_can_be_given_whole(api, mia):
    deck = MODES["4set"].deck[::-1]
    room = api(mia).ok("post", f"rooms/{open_room(mia, mode='4set').code}/start/", deck=deck)
    assert room["board"][:15] == list(deck[:15])
    assert len(room["board"]) + room["cards_left"] == 256


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("0000 1000 2000", "A deck is a list"),
        ({"0000": 1}, "A deck is a list"),
        (False, "A deck is a list"),
        ([], "from 3 to 27 cards, not 0"),
        (["0000", "1000"], "not 2"),
        ([None] * 5000, "not 5000"),
        (["0000", 1000, "2000"], "Card 2 of the deck"),
        (["0000", "1000", ["2000"]], "Card 3 of the deck"),
        (["0000", "1000", "0001"], "Card 3 of the deck isn’t a card in Set Junior"),
        (["0000", "1000", "2000", "1000"], "“1000” is in the deck more than once"),
        (["0000", "1000", "0100", "1100"], "There is no Set"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_deck_is_refused_with_its_cause(api, mia, deck, cause):
    room = open_room(mia, mode="junior")
    reply = api(mia).call("post", f"rooms/{room.code}/start/", deck=deck)
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_deck")
    assert cause in reply.json()["detail"]
    assert fresh(room).status == "waiting"


def test_everyone_is_told_from_the_countdown_to_the_results(api, client_of, wait, mia, noor):
    room = open_room(mia, noor)

    def told():
        seen = api(noor).ok("get", f"rooms/{room.code}/")
        pages = (client_of(noor).get(f"/rooms/{room.code}/{end}").text for end in ("", "screen/"))
        assert [NOTICE in page for page in pages] == [seen["has_chosen_deck"]] * 2
        return seen["status"], seen["has_chosen_deck"], seen["is_rated"]

    assert told() == ("waiting", False, True)
    reply = api(mia).call("post", f"rooms/{room.code}/start/", deck=DECK)
    assert reply.json()["cards_left"] == len(DECK)
    assert DECK[-1] not in reply.text
    assert told() == ("countdown", True, False)
    wait(seconds=3)
    assert told() == ("playing", True, False)
    play_out(room, noor)
    assert told() == ("finished", True, True)
    start_game(code=room.code, by=mia)
    assert told() == ("countdown", False, True)


def test_a_countdown_that_is_called_off_forgets_its_deck(deal, mia, noor):
    room = open_room(mia, noor)
    start_game(code=room.code, by=mia, deck=DECK)
    end_game(code=room.code, by=mia)
    game = deal(room, None).game
    assert (len(game.deck), game.is_rated) == (81, True)


@pytest.mark.parametrize("options", [{}, {"format": "together"}, {"is_practice": True}], ids=str)
def test_a_game_between_accounts_leaves_no_figure(deal, mia, noor, options):
    room = deal(open_room(mia, noor, **options))
    game = play_out(room, mia, mia, noor)
    assert (Statistics.objects.count(), Standing.objects.count()) == (0, 0)
    assert (wins(room), head_to_head(mia, noor)) == ([0, 0], (0, 0))
    assert (result_of(game, mia).rank, result_of(game, mia).insight) == (1, {})
    ending = view_of(room).ending
    assert (ending.unranked_because, ending.is_room_best) == (NOTICE, False)
    rebuild_statistics([mia.pk, noor.pk])
    assert (Statistics.objects.count(), Standing.objects.count()) == (0, 0)


def test_racers_each_get_the_deck(deal, mia, noor):
    room = deal(open_room(mia, noor, format="race"))
    assert [list(board.cards) for board in room.game.boards.all()] == [DECK[:12]] * 2
    score(room, noor, 6)
    score(room, mia, 6)
    assert (fresh(room).game.is_completed, wins(room)) == (True, [0, 0])


@pytest.mark.parametrize("options", [{}, {"format": "race", "time_limit": 60}], ids=str)
def test_alone_it_sets_no_record_even_when_restarted_or_tried_again(deal, mia, options):
    room = deal(open_room(mia, **options), MODES["normal"].deck)
    claim(room, mia)
    restart_game(code=room.code, by=mia)
    game = play_out(room, mia)
    again = play_out(connected(try_deck(by=mia, game=game, address=ADDRESS)), mia)
    assert game.deck == again.deck == MODES["normal"].deck
    assert result_of(game, mia).verdict == Verdict.FAIR
    for each in (game, again):
        with refused("no_challenge"):
            make_challenge(by=mia, game=each)
    assert not any(table.objects.exists() for table in (Statistics, Standing, Challenge))


def test_it_is_not_paced_against_a_best_time(deal, wait, mia):
    race(wait, room := open_room(mia), mia)
    assert view_of(deal(room)).solo.target is None


def test_a_program_and_a_computer_leave_the_reason_as_it_is(deal, mia):
    add_computer(code=(room := open_room(mia)).code, by=mia, level=1)
    score(deal(room, ONE_TWO_THREE), mia, by_program=True)
    ending = view_of(room).ending
    assert (ending.unranked_because, ending.ranking[0].is_program) == (NOTICE, True)


def test_it_neither_begins_a_match_nor_scores_in_one(deal, wait, mia, noor, val):
    room = open_room(mia, noor, first_to=2)
    race(wait, room, mia)
    game = play_out(deal(room), mia)
    for verdict in (Verdict.VOID, Verdict.FAIR):
        assert (fresh(room).is_match_on, wins(room)) == (True, [0, 1])
        rule_on_result(result_of(game, mia), by=val, verdict=verdict)
    race(wait, room, mia)
    assert view_of(room).match.winner.id == mia.pk
    play_out(deal(room), noor)
    assert (fresh(room).is_match_on, view_of(room).match.winner) == (False, None)


def test_a_class_gets_no_standings_or_progress_from_it(deal, mia):
    club, jack, jill = make_class(mia, "Jack", "Jill")
    room = deal(gather(club, jack, jill))
    for pupil in (jack, jill):
        score(room, pupil, 6)
    assert fresh(room).game.is_completed
    assert (ClubStanding.objects.count(), PupilWeek.objects.count()) == (0, 0)


def test_only_a_host_can_choose(api, mia, noor, omar, ada, ben):
    enter_queue(by=ada, mode="normal")
    pairing = enter_queue(by=ben, mode="normal").room
    api(ben).ok("post", f"rooms/{pairing.code}/join/")
    daily = connected(play_daily(by=mia, address=ADDRESS))
    end_game(code=daily.code, by=mia)
    tries = [(noor, open_room(mia, noor)), (omar, schedule(omar, omar).room), (ben, pairing)]
    for user, room in [*tries, (mia, daily)]:
        assert api(user).error("post", f"rooms/{room.code}/start/", deck=DECK)[0] == 403
        assert not fresh(room).chosen_deck
