"""Solo play on a slow line."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from playwright.sync_api import expect

from games.core.actions.games import restart_game
from games.core.actions.presence import catch_up
from games.engine import deal
from games.models import Move, Room
from tests.support import playing
from tests.support.clients import valid_claims
from tests.support.links import Link
from tests.support.racing import short_deck
from tests.support.tabs import PHONE


@pytest.fixture
def link(site):
    with Link(site.workers[0].port, round_trip=0.2) as link:
        yield link


def play_solo(tab, mode="normal"):
    tab.page.goto("/")
    tab.page.locator(f"#mode-{mode}").evaluate("radio => radio.checked = true")
    tab.press("Play solo")
    tab.wait_until_connected()
    return tab


def restarted(tab, press):
    board = tab.board
    press()
    tab.page.wait_for_function(
        "old => [...document.querySelectorAll('#board > *')].map(c => c.dataset.card) + '' != old",
        arg=",".join(board),
    )


@pytest.mark.parametrize("mode", ["normal", "chain"])
def test_new_cards_show_before_the_server_answers_and_go_if_the_line_drops(site, tab, link, mode):
    player = play_solo(tab(site=link), mode)
    game = site.orm(lambda: Room.objects.get(code=player.code).game)
    table = deal(game.rules, game.deck).claim(player.claim_any(mode))
    cards = table.valid_claims()[0]
    after = table.claim(cards)

    with link.cut():
        player.select(*cards)
        assert player.cards("#previous > *, #board > *") == [*after.previous, *after.board]
        assert player.page.locator("#events").get_attribute("value") == "[]"
        player.page.context.set_offline(True)
        expect(player.page.locator("#room")).to_have_attribute("data-connection", "down")
        assert player.cards("#previous > *, #board > *") == [*table.previous, *table.board]
        expect(player.page.locator("[data-sent]")).to_have_count(0)


def test_a_selection_made_ahead_of_the_answer_stays(tab, link):
    player = play_solo(tab(site=link))
    link.round_trip = 1
    board = player.board
    player.select(*valid_claims("normal", board)[0])
    player.select(card := next((c for c in player.board if c not in board), player.board[0]))
    player.wait_for_moves(1)
    assert player.selection == {card}


def test_a_refusal_puts_the_true_board_back(site, person, tab, link):
    host = person(site)
    code = host.post("rooms/", has_lockout=True)["code"]
    site.orm(lambda: playing.start(Room.objects.get(code=code), playing.ONE_TWO_THREE))
    player = tab(host, site=link).enter(code)
    board, link.round_trip = player.board, 2
    keys = ["qazwsxedcrfv"[board.index(card)] for card in playing.ONE_TWO_THREE]

    player.page.keyboard.type("".join([*keys[:2], "v", *keys]))

    assert player.board != board
    expect(player.card("0000")).to_be_visible()
    assert player.board == board


def test_restart_twice_set_a_best_and_send_a_challenge_that_a_guest_wins(site, tab, link):
    player = play_solo(tab(site=link, permissions=["clipboard-read", "clipboard-write"]))
    page, code = player.page, player.code
    for company in (".chat", ".roster", ".crown", "[data-opens=room-dialog]"):
        expect(page.locator(company)).to_be_hidden()
    player.claim_any()
    restarted(player, lambda: page.keyboard.press("Backspace"))
    expect(page.locator("#times li")).to_have_text(["1 Unfinished"])
    restarted(player, lambda: player.press("Restart"))

    def deal_a_short_game():
        with mock.patch("games.core.actions.games.shuffled_deck", return_value=short_deck(3)):
            restart_game(code=code, by=Room.objects.get(code=code).host)
        # So that any friend is quicker.
        game = Room.objects.get(code=code).game
        game.started_at -= timedelta(minutes=9)
        game.save()

    restarted(player, lambda: site.orm(deal_a_short_game))
    for _ in range(3):
        player.claim_any()
    expect(page.locator("#results h2")).to_have_text("Personal best!")
    player.press("Share")
    expect(page.get_by_role("button", name="Copied!")).to_be_visible()
    dare, address = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert dare.startswith("Beat my 9:")

    friend = tab(site=link, **PHONE)
    friend.page.goto(address)
    friend.press("Take the challenge")
    friend.wait_until_connected()
    friend.claim_any()
    expect(friend.page.locator("#gap[data-ahead]")).to_be_visible()
    for _ in range(2):
        friend.claim_any()
    expect(friend.page.locator("#results h2")).to_have_text(f"You beat {player.name}!")
    friend.page.get_by_role("link", name="See everyone’s times").click()
    expect(friend.page.locator("#first-tries tbody tr").first).to_have_attribute("data-mine", "")


def test_restart_asks_before_it_spends_a_challenges_first_try(site, tab, person):
    host = play_solo(tab(person(site)))

    def clear_a_short_game():
        room = Room.objects.get(code=host.code)
        with mock.patch("games.core.actions.games.shuffled_deck", return_value=short_deck(3)):
            restart_game(code=room.code, by=room.host)
        game = playing.play_out(playing.fresh(room), room.host)
        return playing.result_of(game, room.host).challenge.get_absolute_url()

    friend = tab(**PHONE)
    page, question = friend.page, friend.page.get_by_role("dialog")
    page.goto(site.orm(clear_a_short_game))
    friend.press("Take the challenge")
    friend.wait_until_connected()
    friend.claim_any()
    board = friend.board
    page.keyboard.press("Backspace")
    expect(question).to_contain_text("Only your first try goes in this challenge’s table.")
    friend.press("Cancel")
    assert friend.board == board

    page.keyboard.press("Backspace")
    restarted(friend, lambda: question.get_by_role("button", name="Restart").press("Enter"))
    expect(question).to_be_hidden()
    friend.claim_any()
    restarted(friend, lambda: page.keyboard.press("Backspace"))


def test_my_own_keys_select_cards_and_are_remembered(tab):
    player = play_solo(tab())
    page = player.page
    page.keyboard.press("?")
    page.get_by_label("My own card keys").fill("jj")
    player.press("Save keys")
    expect(page.locator("dialog .toasts")).to_contain_text("Each card needs a different key.")
    page.get_by_label("My own card keys").fill("J k ;")
    player.press("Save keys")
    expect(page.locator("#keys-dialog")).to_be_hidden()
    for _ in range(2):
        page.keyboard.type("j;")
        assert player.selection == {player.board[0], player.board[2]}
        player.enter(player.code)


def test_inviting_a_friend_brings_the_rooms_company_back(site, person, tab):
    player = play_solo(tab())
    player.press("Invite a friend")
    expect(player.page.locator("#invite-dialog .qr")).to_be_visible()
    person(site).post(f"rooms/{player.code}/join/")
    expect(player.page.locator("#invite-dialog")).to_be_hidden()
    expect(player.page.locator("#scoreboard li")).to_have_count(2)
    expect(player.page.locator("#restart")).to_be_hidden()


def test_the_daily_puzzle_survives_a_reload_and_is_stepped_through_in_review(tab):
    player = tab()
    page = player.page
    page.goto("/daily/")
    player.press("Start the clock")
    player.wait_until_connected()
    sets = valid_claims("normal", player.board)
    for number, cards in enumerate(sets, start=1):
        player.select(*cards)
        player.wait_for_moves(number)
        if number == 2:
            page.goto("/daily/")
            player.press("Resume")
            player.wait_until_connected()
            expect(page.locator("#tried")).to_contain_text("4 to find")
            player.select(*cards)
            expect(page.locator("#notice .refusal")).to_contain_text("already")
    page.get_by_role("link", name="See everyone’s times").click()
    expect(page.locator("#streak")).to_have_text("1-day streak")

    page.get_by_role("link", name="Review the game").click()
    page.wait_for_load_state()
    position = page.locator("#position")
    expect(position).to_contain_text("5 other Sets were there")
    page.keyboard.press("ArrowRight")
    expect(position).to_contain_text("Move 2")
    page.get_by_label("Position", exact=True).fill("5")
    expect(position).to_contain_text("Move 5")
    page.reload()
    expect(position).to_contain_text("Move 5")
    player.press("Play")
    expect(position).to_contain_text("The end")


def test_a_sprint_counts_down_and_then_is_the_pace_of_the_next(site, tab):
    player = tab()
    page = player.page
    page.goto("/")
    player.press("Sprint")
    player.wait_until_connected()
    player.claim_any()
    expect(page.locator("#own-count")).to_have_text("1")
    expect(page.locator("#clock")).to_contain_text(re.compile(r"0:[3-5]\d"))

    def use_up_the_minute():
        game = Room.objects.get(code=code).game
        Move.objects.filter(board__game=game).update(ms=59_000)
        game.started_at -= timedelta(minutes=1)
        game.save()
        catch_up(code=code)

    code = player.code
    site.orm(use_up_the_minute)
    expect(page.locator("#results h2")).to_have_text("Personal best!")
    page.keyboard.press("Backspace")
    player.wait_for_status("playing")
    expect(page.locator("#pace .target")).to_have_text("Best 1 Set")
    for lead in ("+1", "+2"):
        player.claim_any()
        expect(page.locator("#gap[data-ahead]")).to_have_text(lead)
