import re

from django.db.models import F
from playwright.sync_api import expect

from games.models import Move, Room
from tests.support import playing


def expect_move(page, number):
    expect(page.locator("#position h2 a")).to_have_text(f"Move {number}")
    expect(page.locator("#slider")).to_have_value(str(number))
    expect(page).to_have_url(re.compile(rf"\?move={number}(#review)?$"))


def test_the_address_the_slider_and_the_board_agree(site, tab, stacked_game):
    code, *_ = stacked_game()

    def play_out():
        room = Room.objects.get(code=code)
        return playing.play_out(room, room.host).get_absolute_url()

    page = tab().page
    page.goto(f"{site.orm(play_out)}?move=4")
    page.get_by_role("link", name="Move 4", exact=True).click()
    page.locator("#slider").fill("7")
    expect_move(page, 7)
    page.go_back()
    expect_move(page, 4)
    page.go_forward()
    expect_move(page, 7)

    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Next position").click()
    expect_move(page, 7)


def test_a_slow_find_opens_in_place_and_stays_marked_while_it_is_on_show(site, tab, stacked_game):
    code, *_ = stacked_game()

    def play_out_with_a_slow_fifth_move():
        room = Room.objects.get(code=code)
        game = playing.play_out(room, room.host)
        Move.objects.filter(board__game=game, number__gte=5).update(ms=F("ms") + 60_000)
        return game.get_absolute_url()

    page = tab().page
    page.goto(site.orm(play_out_with_a_slow_fifth_move))
    page.locator("#costliest a").first.click()
    expect_move(page, 5)
    expect(page.locator("#costliest [aria-current] b")).to_have_text("Move 5")
    page.get_by_role("button", name="Next position").click()
    expect_move(page, 6)
    expect(page.locator('#costliest [data-move="5"][aria-current]')).to_have_count(0)
