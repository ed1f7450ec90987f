"""A round of training, through its pages."""

import random

import pytest

from accounts.actions import merge_guest
from accounts.models import User
from accounts.personal_data import personal_data
from games.learn.training import actions
from games.models import Statistics, TrainingRound
from tests.learn.training import finish_a_round, is_of_kind, the_set, wrong_picks
from tests.support.pages import html, text

pytestmark = pytest.mark.django_db

HOME = "/learn/training/"


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    monkeypatch.setattr(actions, "chance", random.Random(1))


@pytest.fixture
def trainee(client_of, mia):
    client = client_of(mia)
    client.post(f"{HOME}start/")
    return client


def board_in(reply):
    return [card.attributes["data-card"] for card in html(reply).css("#board .card")]


def deal(client):
    return board_in(client.post(f"{HOME}deal/"))


def answer(client, board, cards=()):
    return client.post(f"{HOME}answer/", {"board": " ".join(board), "card": cards})


def times(user):
    return [board.ms for each in user.training_rounds.all() for board in each.boards]


def test_a_visitor_becomes_a_guest_only_by_starting_and_plays_a_whole_round(wait, client):
    people = User.objects.count()
    assert client.get(f"{HOME}round/").url == HOME
    assert "level 1, with 6 cards" in text(client.get(HOME))
    assert User.objects.count() == people

    assert client.post(f"{HOME}start/", follow=True).redirect_chain == [(f"{HOME}round/", 302)]
    board = deal(client)
    for seconds in range(1, 13):
        assert len(board) == 6
        wait(seconds=seconds)
        reply = answer(client, board, the_set(board))
        board = board_in(reply)
    assert reply.headers["HX-Refresh"] == "true"
    summary = text(client.get(f"{HOME}round/", follow=True), "#summary")
    assert "12/12" in summary
    assert "6.5 s" in summary
    assert "You go up to level 2, with 9 cards." in summary
    client.post(f"{HOME}start/")
    assert len(deal(client)) == 9


def test_the_page_is_told_nothing_that_sets_the_answer_apart(trainee):
    reply = trainee.post(f"{HOME}deal/")
    assert len({reply.text.count(f'"{card}"') for card in board_in(reply)}) == 1
    assert not html(reply).css_first("#board").attributes["data-shown"]
    assert "differ" not in reply.text


def test_a_wrong_pick_is_explained_and_the_third_shows_the_set(trainee, mia):
    board = deal(trainee)
    first, second, third, *_ = wrong_picks(board)
    for cards in (first, first[::-1], second):
        reply = answer(trainee, board, cards)
        assert board_in(reply) == board
        assert "two " in text(reply, "#verdict .wrong").lower()
    shown = html(answer(trainee, board, third)).css_first("#board").attributes["data-shown"]
    assert set(shown.split()) == set(the_set(board))
    answer(trainee, board, the_set(board))
    assert times(mia) == [None]


def test_an_answer_that_is_sent_twice_counts_once(wait, trainee, mia):
    board = deal(trainee)
    wait(seconds=4)
    for _ in range(2):
        reply = answer(trainee, board, the_set(board))
    for _ in range(2):
        answer(trainee, board_in(reply))
    assert times(mia) == [4000, None]


def test_a_reload_or_a_second_tab_gets_new_cards_and_a_new_clock(wait, trainee, mia):
    first = deal(trainee)
    wait(seconds=30)
    trainee.post(f"{HOME}start/")
    assert deal(trainee) != first
    reply = answer(trainee, first, the_set(first))
    assert "doesn’t count" in text(reply, "#verdict")
    wait(seconds=3)
    answer(trainee, board_in(reply), the_set(board_in(reply)))
    assert times(mia) == [3000]
    assert "Boards played: 1 of 12" in text(trainee.get(HOME))


@pytest.mark.parametrize(("seconds", "kept"), [(120, [120_000]), (121, [])])
def test_a_find_after_a_walk_away_isnt_counted(wait, trainee, mia, seconds, kept):
    board = deal(trainee)
    wait(seconds=seconds)
    answer(trainee, board, the_set(board))
    assert times(mia) == kept


def test_a_pick_must_be_three_cards_of_the_board(trainee, mia):
    board = deal(trainee)
    for cards in (board[:2], board[:4], [board[0]] * 3, ["9", "x", ""], ["0000", "1111", "2222"]):
        assert answer(trainee, board, cards).status_code == 400
    assert answer(trainee, board * 200).status_code == 400
    assert times(mia) == []


def test_a_round_ends_with_what_changed(wait, client_of, mia):
    for seconds in (20, 14):
        finish_a_round(mia, lambda cards, seconds=seconds: wait(seconds=seconds) or True)
    page = client_of(mia).get(HOME)
    assert "6.0 s faster than last time" in text(page, "#summary")
    assert "You stay at level 1" in text(page, "#summary")
    assert "you will get a mix" in text(page, "#focus")
    count = sum(is_of_kind(each.cards, 5) for each in mia.training_rounds.last().boards)
    assert f"Colour differs {count}/{count} 14.0 s 20.0 s" in text(page, "table")


def test_training_finds_a_slow_kind_by_itself(wait, client_of, mia):
    for _ in range(3):
        last = finish_a_round(
            mia, lambda cards: wait(seconds=9 if is_of_kind(cards, 7) else 4) or True
        )
    assert all(is_of_kind(board.cards, board.target) for board in last.boards)
    assert sum(board.target == 7 for board in last.boards) >= 3
    assert text(client_of(mia).get(HOME), "#focus strong") == "Shading differs"


def test_a_blind_spot_from_games_is_trained_first(client_of, mia):
    found, offered = [14, 36, 48, 2, *[62] * 4], [10, 30, 40, 20, *[66] * 4]
    insight = {"found": found, "offered": [1000 * n for n in offered], "ms": found}
    Statistics.objects.create(user=mia, mode="normal", insight=insight)
    page = client_of(mia).get(HOME)
    assert text(page, "#focus strong") == "All four differ"
    assert "level 2, with 9 cards" in text(page)
    assert sum(board.target == 3 for board in finish_a_round(mia).boards) >= 3


def test_a_player_who_is_shown_every_set_still_gets_results(client_of, mia):
    finish_a_round(mia, lambda cards: False)
    assert "0/12" in text(client_of(mia).get(HOME), "#summary")


def test_only_the_latest_rounds_are_kept_even_after_a_merge(wait, monkeypatch, ada, mia):
    monkeypatch.setattr(actions, "ROUNDS_KEPT", 2)
    ended = []
    for user in (mia, mia, mia, ada):
        wait(minutes=1)
        ended.append(finish_a_round(user))
    assert list(mia.training_rounds.all()) == ended[1:3]
    for user in (ada, mia):
        actions.start_round(by=user)
    under_way = TrainingRound.objects.get(user=ada, ended_at=None)
    merge_guest(guest=ada, account=mia)
    assert list(mia.training_rounds.all()) == [*ended[2:], under_way]


def test_the_download_has_each_board_that_was_played(wait, trainee, mia):
    board = deal(trainee)
    wait(seconds=2)
    answer(trainee, board, the_set(board))
    ((played,),) = (each["boards"] for each in personal_data(mia)["training"])
    assert (set(played["set"]), played["ms"]) == (set(the_set(board)), 2000)


def test_the_address_of_the_slow_boards_leads_to_training(client):
    reply = client.get("/learn/strategy/my-boards/?board=3")
    assert (reply.status_code, reply.url) == (301, HOME)
