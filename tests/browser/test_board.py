import pytest
from playwright.sync_api import expect

from games.engine import MODES
from games.models import Game
from tests.support.playing import GREEN_SQUIGGLES, ONE_TWO_THREE


def test_a_card_is_selected_on_pointer_down_without_a_word_to_the_server(tab, stacked_game):
    code, host, _ = stacked_game()
    player, sent = tab(host), []
    player.page.on("websocket", lambda ws: ws.on("framesent", lambda frame: sent.append(frame)))
    player.enter(code).card("0000").hover()
    player.page.mouse.down()
    assert player.selection == {"0000"}
    player.page.mouse.up()
    assert player.selection == {"0000"}
    player.select("1000", "0000")
    assert player.selection == {"1000"}
    assert all("ping" in frame for frame in sent)


def test_my_selection_and_the_places_survive_an_opponents_claim(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    player.select("0000", "1111")
    places = {card: player.card(card).bounding_box() for card in ("0111", "2222")}
    friend.post(f"rooms/{code}/claims/", cards=ONE_TWO_THREE)
    expect(player.page.locator("#notice")).to_contain_text(friend.name)
    assert player.selection == {"1111"}
    assert {card: player.card(card).bounding_box() for card in places} == places


def test_a_card_that_an_opponent_moved_into_the_chain_is_no_longer_selected(tab, stacked_game):
    code, host, friend = stacked_game(mode="chain")
    player = tab(host).enter(code)
    player.select("0000", "1111")
    friend.post(f"rooms/{code}/claims/", cards=ONE_TWO_THREE)
    expect(player.page.locator("#previous [data-card]")).to_have_count(3)
    assert player.selection == {"1111"}


def test_a_wrong_claim_says_why_and_lets_go_of_the_cards(tab, stacked_game):
    code, host, _ = stacked_game()
    player = tab(host).enter(code)
    player.select("0000", "1000", "2111")
    expect(player.page.locator("#notice")).to_have_text("Colour: two are red and one is green.")
    assert player.selection == set()
    player.select(*GREEN_SQUIGGLES)
    expect(player.page.locator("[data-mine] .points")).to_have_text("1")


@pytest.mark.parametrize(("mode", "count"), [("chain", 12), ("chain", 27), ("ultrachain", 15)])
@pytest.mark.parametrize("size", [(320, 568), (390, 844), (844, 390), (1280, 720)], ids=str)
def test_a_chain_board_my_score_and_the_clock_fit_the_screen(
    site, tab, stacked_game, size, mode, count
):
    code, host, _ = stacked_game(mode=mode)
    links = MODES[mode].pattern.size

    def spread():
        game = Game.objects.get(room__code=code)
        game.boards.update(previous=game.deck[:links], cards=game.deck[links : links + count])

    site.orm(spread)
    width, height = size
    page = tab(host, viewport={"width": width, "height": height}).enter(code).page
    expect(page.locator("[data-card]")).to_have_count(count + links)
    for element in page.locator("[data-card], #clock, [data-mine] .points").all():
        expect(element).to_be_in_viewport(ratio=0.99)
    assert (
        min(page.locator("[data-card]").first.bounding_box()[s] for s in ("width", "height")) > 36
    )
    overflow = "[scrollWidth - clientWidth, scrollHeight - clientHeight]"
    assert page.evaluate(f"with (document.documentElement) {overflow}") == [0, 0]


def test_on_a_laptop_the_board_takes_the_whole_width_until_the_drawer_opens(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    page = player.page
    player.claim_any()
    friend.connect(code).send("chat", text="Good one")
    for each in (*page.locator("#scoreboard li").all(), page.locator("#messages p")):
        expect(each).to_be_in_viewport(ratio=0.9)
    assert page.locator("#felt").bounding_box()["width"] > 0.95 * page.viewport_size["width"]
    expect(page.locator("#log")).to_be_hidden()

    player.press("Players, chat and room menu")

    expect(page.locator("#log li")).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
