import random

import pytest
from django.utils import timezone

from accounts.actions import delete_account
from accounts.models import User
from games.engine import MODES
from games.models import Game
from games.solo.actions import play_daily
from tests.support.pages import html, text
from tests.support.playing import (
    ADDRESS,
    GREEN_SQUIGGLES,
    NO_OTHER_SETS,
    ONE_TWO_THREE,
    board_of,
    claim,
    connected,
    figures,
    fresh,
    open_room,
    play_out,
    race,
    start,
)


def test_a_position_shows_the_board_the_claim_its_finder_and_the_other_sets(
    wait, client, mia, noor
):
    game = race(wait, open_room(mia, noor), noor, mia, noor)
    page = client.get(f"{game.get_absolute_url()}?move=2")
    assert (len(html(page).css(".laid .card")), len(html(page).css(".laid .taken"))) == (6, 3)
    assert "Mia found this in 5.0 s . 1 other Set was there" in text(page, "#position")
    assert len(html(page).css(".race polyline")) == 2
    assert "Nothing was left" in text(client.get(f"{game.get_absolute_url()}?move=4"), "#position")
    assert client.get(f"{game.get_absolute_url()}?move=5").status_code == 400


def test_a_solo_games_review_names_its_player_once(wait, client, mia):
    page = client.get(race(wait, open_room(mia), mia, mia, mia).get_absolute_url())
    assert text(page).count("Mia") == 1
    assert text(page, "#move-2") == "Move 2 0:10.0 · took 5.0 s"


def play_at_pace(wait, user, *seconds, room=None):
    """A short game in which their finds take this long."""
    sets = [f"{number}{tail}" for tail in NO_OTHER_SETS[: len(seconds)] for number in "012"]
    room = room or start(open_room(user), sets, only=True)
    for each in seconds:
        wait(seconds=each)
        claim(room, user)
    return fresh(room).game


def costliest(page):
    return [" ".join(link.text().split()) for link in html(page).css("#costliest a")]


def test_review_compares_each_find_with_the_usual_and_leads_to_the_three_slowest(
    wait, client, client_of, mia
):
    for _ in range(2):
        play_at_pace(wait, mia, 4, 4, 4, 4, 4, 4)
    address = play_at_pace(wait, mia, 5, 30, 2.5, 9, 4, 12).get_absolute_url()
    page = client_of(mia).get(address)
    assert text(page, "#costliest .spread") == "Where you lost most time Usual time: 4.0 s"
    assert costliest(page) == ["Move 2 26.0 s slower", "Move 6 8.0 s slower", "Move 4 5.0 s slower"]
    assert text(page, "#move-3").endswith("took 2.5 s 1.5 s faster")
    assert text(page, "#move-5").endswith("took 4.0 s")
    worst = client.get(address + html(page).css_first("#costliest a").attributes["href"])
    assert "Found in 30.0 s . 26.0 s slower Usual time: 4.0 s" in text(worst, "#position")
    assert text(worst, "#costliest [aria-current] b") == "Move 2"
    assert text(worst, "#costliest h2") == "Where most time was lost"


def test_a_newcomers_finds_are_compared_with_each_other(wait, client, ada):
    page = client.get(play_at_pace(wait, ada, 3, 20, 6).get_absolute_url())
    assert text(page, "#costliest p") == "Usual time in this game: 6.0 s"
    assert costliest(page) == ["Move 2 14.0 s slower"]
    assert "sual time" not in text(client.get(play_at_pace(wait, ada, 3, 20).get_absolute_url()))


def test_on_a_shared_board_each_find_is_compared_with_its_own_finder(wait, client_of, mia, noor):
    for _ in range(3):
        play_at_pace(wait, mia, 2, 2, 2)
        play_at_pace(wait, noor, 9, 9, 9)
    address = race(wait, open_room(mia, noor), noor, mia, noor).get_absolute_url()
    page = client_of(mia).get(address)
    assert costliest(page) == ["Move 2 3.0 s slower"]
    assert text(page, "#move-1").endswith("took 5.0 s 4.0 s faster")
    assert costliest(client_of(noor).get(address)) == []


def test_in_a_race_the_slowest_finds_are_those_of_the_board_on_show(wait, client_of, mia, noor):
    sets = [f"{number}{tail}" for tail in NO_OTHER_SETS[:3] for number in "012"]
    room = start(open_room(mia, noor, format="race"), sets, only=True)
    for user, waits in (mia, (2, 7, 3)), (noor, (1, 4, 2)):
        for number, seconds in enumerate(waits):
            wait(seconds=seconds)
            claim(room, user, sets[3 * number : 3 * number + 3])
    address, client = fresh(room).game.get_absolute_url(), client_of(mia)
    assert costliest(client.get(address)) == ["Move 2 4.0 s slower"]
    page = client.get(address, {"player": 2})
    assert text(page, "#costliest h2") == "Where Noor lost most time"
    assert costliest(page) == ["Move 1 9.0 s slower"]
    assert html(page).css_first("#costliest a").attributes["href"] == "?player=2&move=1#review"


def test_a_daily_puzzle_is_compared_with_the_players_other_dailies(wait, client_of, mia):
    for seconds in ([7] * 6, [7] * 6, [3, 3, 3, 3, 20, 3]):
        wait(days=1)
        game = play_at_pace(
            wait, mia, *seconds, room=connected(play_daily(by=mia, address=ADDRESS))
        )
    page = client_of(mia).get(game.get_absolute_url())
    assert text(page, "#costliest p") == "Usual time: 7.0 s"
    assert costliest(page) == ["Move 5 13.0 s slower"]


def test_a_deleted_players_history_is_not_shown(wait, client, mia):
    for _ in range(3):
        play_at_pace(wait, mia, 2, 2, 2)
    game = play_at_pace(wait, mia, 5, 6, 9)
    delete_account(by=mia)
    page = client.get(game.get_absolute_url())
    assert text(page, "#costliest p") == "Usual time in this game: 6.0 s"


@pytest.mark.parametrize("is_computer", [True, False])
def test_neither_a_computer_nor_a_program_has_a_usual_time(wait, client, mia, is_computer):
    game = play_at_pace(wait, mia, 3, 20, 6)
    if is_computer:
        User.objects.filter(pk=mia.pk).update(computer_level=1)
    else:
        game.participants.update(is_program=True)
    assert not html(client.get(game.get_absolute_url())).css("#costliest, .against-usual, .slower")


def test_a_puzzles_review_counts_down_to_the_last_of_its_sets(wait, client_of, mia):
    game = play_out(connected(play_daily(by=mia, day=timezone.localdate(), address=ADDRESS)), mia)
    pages = (client_of(mia).get(game.get_absolute_url(), {"move": n}) for n in (1, 2, 5, 6, 7))
    assert [text(page, "#position h3") for page in pages] == [
        "5 other Sets were there.",
        "4 Sets were still to be found.",
        "1 Set was still to be found.",
        "It was the last of six.",
        "Nothing was left to find.",
    ]


def test_a_chains_review_does_not_deny_a_set_that_broke_the_chain(wait, client, mia):
    link, unlinked = ("0000", "0001", "0002"), GREEN_SQUIGGLES
    room = start(open_room(mia, mode="chain"), ONE_TWO_THREE + link[1:] + unlinked, only=True)
    claim(room, mia, ONE_TWO_THREE)
    claim(room, mia, link)
    page = client.get(play_out(room, mia).get_absolute_url(), {"move": 2})
    assert text(page, "#position h3") == "Nothing else continued the chain."


def test_a_profile_counts_its_last_games_in_good_english(wait, client, mia):
    for words in ("Last game: 5.0 s", "Last 2 games: 5.0 s"):
        race(wait, open_room(mia), mia)
        assert words in text(client.get("/players/Mia/"))


@pytest.mark.parametrize("mode", MODES)
def test_every_modes_game_can_be_reviewed_and_is_in_the_history(wait, client, mia, mode):
    deck = random.Random(1).sample(MODES[mode].deck, 24)
    game = play_out(start(open_room(mia, mode=mode), deck, only=True), mia)
    assert html(client.get(f"{game.get_absolute_url()}?move=2")).css(".laid .taken")
    assert MODES[mode].name in text(client.get("/players/Mia/"), "#history")


def test_trying_a_deck_deals_the_same_cards_unranked(wait, client_of, mia, noor):
    game = race(wait, open_room(mia), mia, mia)
    client_of(noor).post(f"/games/{game.slug}/try/")
    again = Game.objects.latest("pk")
    assert (again.deck, again.unranked_reason) == (game.deck, "replay")
    play_out(connected(again.room), noor)
    assert (figures(noor).best_ms, figures(noor).insight) == (None, {})


def play_games(wait, player, choose, games):
    chance = random.Random(7)
    for _ in range(games):
        room = start(open_room(player), chance.sample(MODES["normal"].deck, 81), only=True)
        while (room := fresh(room)).is_playing:
            wait(seconds=chance.randint(2, 20))
            claim(room, player, chance.choice(choose(board_of(room).table.valid_claims())))


def all_but_the_all_different(claims):
    shares_something = [
        c for c in claims if any(len(set(digits)) == 1 for digits in zip(*c, strict=True))
    ]
    return shares_something or claims


@pytest.mark.parametrize(
    ("choose", "games", "verdict"),
    [
        (
            all_but_the_all_different,
            8,
            "Your blind spot is Sets in which all four features differ.",
        ),
        (list, 8, "No blind spot so far"),
        (all_but_the_all_different, 1, "more Sets in Normal games to learn your blind spot"),
    ],
)
def test_a_player_is_told_their_blind_spot_once_there_is_enough_to_go_on(
    wait, client, client_of, mia, choose, games, verdict
):
    play_games(wait, mia, choose, games)
    assert verdict in text(client_of(mia).get("/players/Mia/"), "#insights")
    assert not html(client.get("/players/Mia/")).css("#insights")
