"""One press has one effect."""

import json

import pytest
from playwright.sync_api import expect

from games.models import Report, Room
from tests.support import playing
from tests.support.clients import PASSWORD
from tests.support.fingers import Finger, centre
from tests.support.playing import ONE_TWO_THREE
from tests.support.tabs import PHONE
from tests.support.waiting import wait_until

RECORD_CLICKS = """
    window.clicked = [];
    document.addEventListener("click", ({ target }) => {
      if (target.closest("a, button:not(.card), select")) clicked.push(target.textContent);
    });
"""
LOG_CURSOR = """
    addEventListener("submit", ({ submitter }) => console.log(getComputedStyle(submitter).cursor));
"""
MOVE_TO = """(button, { x, y }) => {
    Object.assign(button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` });
}"""


class SlowLine:
    """Posts wait in `held` until it is released. `posts` counts those that come later too."""

    def __init__(self, page):
        self.page, self.held, self.posts, self._is_slow = page, [], 0, True
        page.route("**/*", self._intercept)

    def post_by_clicking(self, point):
        count = len(self.held)
        self.page.mouse.click(**point)
        # Playwright runs handlers only during a call of its own.
        wait_until(lambda: self.page.context.cookies() and len(self.held) > count, "a post")

    def release(self):
        self._is_slow = False
        self.held[-1].continue_()

    def _intercept(self, route):
        is_post = route.request.method == "POST"
        self.posts += is_post
        if is_post and self._is_slow:
            self.held.append(route)
        else:
            route.continue_()


def button_at(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.scroll_into_view_if_needed()
    return centre(button)


def commands_from(page):
    """A list that gathers what the page sends through its socket, but for pings."""
    sent = []

    def note(frame):
        if (action := json.loads(frame)["action"]) != "ping":
            sent.append(action)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent


def press_twice_on_a_slow_line(page, name):
    """The second press is no double click: it comes when the first seems to have done nothing."""
    line, point = SlowLine(page), button_at(page, name)
    line.post_by_clicking(point)
    page.mouse.click(**point)
    line.release()
    return line


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))


def test_join_pressed_twice_makes_one_player(site, tab, person):
    host, visitor = person(site), tab(**PHONE)
    code = host.open_room()
    visitor.page.goto(f"/rooms/{code}/")
    visitor.page.get_by_label("Your name").fill(f"Ann {code}")
    line = press_twice_on_a_slow_line(visitor.page, "Join")
    visitor.wait_until_connected()
    assert (line.posts, list(host.scores(code))) == (1, [host.name, f"Ann {code}"])


def test_sign_up_pressed_twice_signs_in(tab):
    page = tab().page
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill("Impatient")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    line = press_twice_on_a_slow_line(page, "Sign up")
    expect(page.locator("#own-name")).to_have_text("Impatient")
    assert line.posts == 1


def test_a_pressed_button_shows_that_its_page_is_on_the_way(tab):
    page, cursors = tab().page, []
    page.goto("/")
    # Playwright can't look into a page that is being left, so the page reports.
    page.on("console", lambda message: cursors.append(message.text))
    page.evaluate(LOG_CURSOR)
    line = SlowLine(page)
    line.post_by_clicking(button_at(page, "Play solo"))
    line.release()
    expect(page.locator("#board")).to_be_visible()
    assert "progress" in cursors


def test_report_pressed_twice_makes_one_report(site, tab, stacked_game):
    code, host, friend = stacked_game()
    player = tab(host).enter(code)
    player.press(friend.name)
    player.page.get_by_label("Report this player").fill("Rude")
    line = press_twice_on_a_slow_line(player.page, "Report")
    expect(player.page.locator("#toasts")).to_contain_text("Thank you")
    player.press(friend.name)
    expect(player.page.get_by_label("Report this player")).to_be_visible()
    assert line.posts == site.orm(Report.objects.filter(room__code=code).count) == 1


@pytest.mark.parametrize(
    ("has_navigation_api", "then"),
    [
        (True, ""),
        (False, "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"),
    ],
    ids=["stopped", "back"],
)
def test_a_form_works_again_if_its_page_stays_or_comes_back(tab, has_navigation_api, then):
    """Playwright can't follow a page into the back-forward cache, so its return is imitated."""
    page = tab().page
    if not has_navigation_api:
        page.add_init_script("window.navigation = undefined")
    page.clock.install()
    page.goto("/learn/variants/")
    stop_time(page)
    line, point = SlowLine(page), button_at(page, "Play Normal")
    line.post_by_clicking(point)
    page.context.new_cdp_session(page).send("Page.stopLoading")
    page.evaluate(then)
    line.post_by_clicking(point)


def test_a_form_works_again_after_an_answer_that_is_a_download(tab):
    page = tab().page
    page.clock.install()
    page.goto("/learn/variants/")
    line, point = SlowLine(page), button_at(page, "Play Normal")
    line.post_by_clicking(point)
    with page.expect_download():
        line.held[0].fulfill(body="a,b", headers={"Content-Disposition": "attachment"})
    page.clock.run_for(10_000)
    line.post_by_clicking(point)


@pytest.mark.parametrize(
    "buttons", [["Leave"], ["Room options", "Close room", "Close it"]], ids=str
)
def test_the_closing_socket_doesnt_cancel_the_way_home(site, tab, person, buttons):
    host = person(site)
    player, sockets = tab(host), []
    page = player.page
    page.on("websocket", lambda socket: "/rooms/" in socket.url and sockets.append(socket))
    player.enter(host.open_room())
    for name in buttons[:-1]:
        player.press(name)
    page.get_by_role("button", name=buttons[-1], exact=True).hover()
    line = SlowLine(page)
    line.post_by_clicking(button_at(page, buttons[-1]))
    with sockets[0].expect_event("close"):
        host.submit(line.held[0].request.url)
    line.held[0].fulfill(headers={"HX-Redirect": "/"})
    expect(page.get_by_role("button", name="Play solo")).to_be_visible()


def test_a_double_click_in_a_room_counts_once(site, tab, person):
    host = person(site)
    player, code = tab(host), host.open_room()
    sent = commands_from(player.page)
    page = player.enter(code).open_settings().page

    def double_click(button, effect):
        """The second click comes after the first has had its effect."""
        button.scroll_into_view_if_needed()
        page.mouse.move(**centre(button))
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(effect).to_be_visible()

    double_click(page.locator("#has_lockout"), page.locator("#has_lockout[aria-checked=true]"))
    double_click(page.locator("#bot-1"), page.locator("#scoreboard li").nth(1))
    double_click(page.get_by_role("button", name="Room options"), page.locator("#room-dialog"))
    assert sent == ["configure", "bot"]


def test_a_command_isnt_sent_again_until_it_is_answered(site, tab, person):
    host = person(site)
    player, code, held = tab(host), host.open_room(), []

    def relay(route):
        server = route.connect_to_server()
        route.on_message(
            lambda text: server.send(text) if "ping" in text else held.append((server, text))
        )

    player.page.route_web_socket("**/ws/rooms/**", relay)
    page = player.enter(code).open_settings().page
    page.locator("#bot-1").click()
    page.locator("#bot-1").click()
    page.locator("#bot-2").click()
    for server, text in list(held):
        server.send(text)
    expect(page.locator("#scoreboard li")).to_have_count(3)
    page.locator("#bot-1").click()
    page.evaluate("0")  # Lets the relay run.
    assert [json.loads(text)["level"] for _, text in held] == [1, 2, 1]


@pytest.fixture
def last_move(site, person, tab):
    """A phone on a game with one Set left, and the other player."""
    host, friend = person(site), person(site)
    code = host.open_room(friend)
    cards = (*ONE_TWO_THREE, "0111", "0112", "0121", "0122", "0211")
    site.orm(lambda: playing.start(Room.objects.get(code=code), cards, only=True))
    player = tab(host, **PHONE)
    player.page.clock.install()
    player.page.add_init_script(RECORD_CLICKS)
    return player.enter(code), friend


def test_a_finger_held_on_the_last_card_presses_nothing_that_appears_under_it(last_move):
    player, _ = last_move
    page, finger = player.page, Finger(player.page)
    first, second, last = (centre(player.card(card)) for card in ONE_TWO_THREE)
    finger.tap(first)
    finger.tap(second, after=0.2)
    finger.down(last, after=0.2)
    player.wait_for_status("finished")
    page.clock.run_for(1000)
    page.locator("#start").evaluate(MOVE_TO, last)
    finger.up(after=0.2)
    page.get_by_text("No Sets left").tap()
    expect(page.locator(".leftovers")).to_have_attribute("open", "")
    assert (player.status, page.evaluate("clicked")) == ("finished", [])


def test_a_tap_aimed_at_a_card_spares_the_results_of_someone_elses_last_move(last_move):
    player, friend = last_move
    page, finger = player.page, Finger(player.page)
    stop_time(page)
    friend.post(f"rooms/{player.code}/claims/", cards=ONE_TWO_THREE)
    player.wait_for_status("finished")
    play_again = centre(page.locator("#start"))
    finger.tap(play_again)
    page.clock.run_for(600)
    assert page.evaluate("clicked") == []
    finger.tap(play_again, after=0.6)
    player.wait_for_status("playing")


@pytest.fixture
def drill(tab):
    """A phone on a drill's first question, and a list that gathers its answers."""
    player, answers = tab(**PHONE), []
    page = player.page
    page.clock.install()
    page.goto("/learn/strategy/")
    player.press("Start “Set or not?”")
    page.locator("#answer-no").scroll_into_view_if_needed()
    page.clock.run_for(600)
    page.on("request", lambda request: answers.append(request.url))
    return page, answers


def test_a_double_tap_answers_one_question(drill):
    page, answers = drill
    finger, point = Finger(page), centre(page.locator("#answer-no"))
    finger.tap(point)
    expect(page.locator(".feedback .outcome")).to_be_visible()
    page.clock.run_for(600)
    finger.tap(point, after=0.25)
    with page.expect_response("**/*answer=yes*"):
        page.keyboard.press("y")
    assert ["answer=yes" in url for url in answers] == [False, True]


def test_a_question_that_has_only_just_appeared_isnt_answered(drill):
    page, answers = drill
    stop_time(page)
    point = centre(page.locator("#answer-no"))
    page.mouse.click(**point)
    expect(page.locator(".feedback .outcome")).to_be_visible()
    page.clock.run_for(100)
    page.mouse.click(**point)
    with page.expect_response("**/*answer=yes*"):
        page.keyboard.press("y")
    assert ["answer=yes" in url for url in answers] == [False, True]


def test_a_held_key_answers_one_question(drill):
    page, answers = drill
    page.locator("#answer-no").focus()
    page.keyboard.down("Enter")
    expect(page.locator(".feedback .outcome")).to_be_visible()
    page.clock.run_for(600)
    page.keyboard.down("Enter")
    with page.expect_response("**/*answer=yes*"):
        page.keyboard.press("y")
    assert ["answer=yes" in url for url in answers] == [False, True]
