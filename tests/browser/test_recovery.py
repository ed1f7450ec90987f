import pytest
from playwright.sync_api import expect

from tests.support.clients import valid_claims
from tests.support.playing import GREEN_SQUIGGLES, ONE_TWO_THREE
from tests.support.tabs import Tab
from tests.support.waiting import wait_until


def test_a_reload_the_back_button_and_a_second_tab_show_the_true_state(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    player.page.goto("/")
    board = friend.post(f"rooms/{code}/claims/", cards=ONE_TWO_THREE)["board"]
    player.page.go_back()
    player.wait_for_moves(1)
    assert player.board == board

    second = Tab(player.page.context.new_page()).enter(code)
    second.claim_any()
    player.wait_for_moves(2)
    player.page.reload()
    assert player.board == second.board
    expect(player.page.locator("#scoreboard .points")).to_have_text(["1", "1"])


def test_a_claim_made_offline_is_never_sent_and_the_board_comes_back(tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    player.page.context.set_offline(True)
    expect(player.page.get_by_text("Reconnecting")).to_be_visible()
    expect(player.page.get_by_text("don’t count")).to_be_visible()
    player.select(*GREEN_SQUIGGLES)
    board = friend.post(f"rooms/{code}/claims/", cards=ONE_TWO_THREE)["board"]

    player.page.context.set_offline(False)
    player.wait_for_moves(1)
    expect(player.page.get_by_text("Reconnecting")).to_be_hidden()
    expect(player.page.locator("#notice")).to_contain_text("didn’t count")
    assert player.board == board
    # A late claim would have reached the server before this one does.
    player.select("0111", "1111", "2222")
    expect(player.page.locator("#notice .refusal")).to_have_attribute("data-code", "not_a_set")
    assert host.scores(code) == {friend.name: 1, host.name: 0}


def test_a_connection_that_goes_silent_is_noticed_and_replaced(tab, stacked_game):
    code, host, friend = stacked_game()
    player, routes = tab(host), []

    def relay(route):
        routes.append(route.connect_to_server())

    player.page.route_web_socket("**/ws/rooms/**", relay)
    player.enter(code)
    routes[0].on_message(lambda message: None)
    board = friend.post(f"rooms/{code}/claims/", cards=ONE_TWO_THREE)["board"]
    player.wait_for_moves(1)
    assert (player.board, len(routes)) == (board, 2)
    expect(player.page.locator("#notice")).to_contain_text(friend.name)


@pytest.mark.parametrize("lost", ["the claim", "its answer"])
def test_a_set_sent_down_a_dead_line_is_said_not_to_count_only_if_it_did_not(
    tab, stacked_game, lost
):
    code, host, _ = stacked_game()
    player, lines = tab(host), []
    player.page.route_web_socket(
        "**/ws/rooms/**", lambda route: lines.append((route, route.connect_to_server()))
    )
    player.enter(code)
    upward, downward = lines[0]
    (upward if lost == "the claim" else downward).on_message(lambda message: None)
    player.select(*ONE_TWO_THREE)
    if lost == "its answer":
        wait_until(lambda: player.page.title() and host.scores(code)[host.name], "the claim")
    upward.close()

    notice = player.page.locator("#notice")
    expect(notice).to_contain_text("didn’t count" if lost == "the claim" else host.name)
    assert host.scores(code)[host.name] == (lost == "its answer")


def test_a_game_goes_on_after_the_server_restarts(make_site, tab, person):
    with make_site() as site:
        host = person(site)
        code = host.open_room()
        host.start(code)
        player = tab(host, site=site).enter(code)
        player.claim_any()

        site.workers[0].stop()
        expect(player.page.get_by_text("Reconnecting")).to_be_visible()
        player.select(*valid_claims("normal", player.board)[0])
        site.workers[0].start()
        player.wait_until_connected()
        player.claim_any()
        assert host.scores(code) == {host.name: 2}
