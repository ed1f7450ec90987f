"""The game on one device, played by touch. Its clock moves only when a test lets time pass."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine import MODES
from tests.local.playing import TABLET, Device

STORED = "localStorage['one-device']"


@pytest.fixture
def device(tab):
    page = tab(**TABLET, service_workers="block", reduced_motion="reduce").page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return Device(page)


def wait(device, seconds):
    device.page.clock.fast_forward(int(seconds * 1000))


def press(device, name):
    device.page.get_by_role("button", name=name, exact=True).click()


def expect_states(device, *states):
    for seat, state in enumerate(states):
        expect(device.buzzer(seat)).to_have_attribute("data-state", state)


def expect_to_hear(device, words):
    expect(device.page.locator("#announcer")).to_contain_text(words)


def expect_no_barriers(device):
    device.page.clock.resume()  # Axe needs timers.
    report = Axe().run(device.page)
    assert not report.violations_count, report.generate_report()


def test_the_first_finger_has_the_turn_and_a_resting_palm_changes_nothing(device):
    page = device.deal(players=2).page
    assert page.url.endswith("/local/")
    screen = page.context.new_cdp_session(page)

    def hold(*points):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})

    def lift(*points):
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": points})

    device.find()
    expect_to_hear(device, "Press your buzzer")
    [mine], [theirs] = device.places(seat=0), device.places(seat=1)
    palm = theirs | {"id": 0, "x": theirs["x"] + 150, "radiusX": 70, "radiusY": 60}
    hold(palm)
    expect_states(device, "ready", "ready")

    fingers = [mine | {"id": 1}, theirs | {"id": 2}]
    hold(palm, *fingers)
    expect_states(device, "picking", "waiting")
    expect_to_hear(device, "Player 1 is picking.")
    lift(*fingers)
    hold(palm, *(place | {"id": n} for n, place in enumerate(device.places(device.a_set()), 3)))
    expect_to_hear(device, "A point for Player 1!")
    assert device.scores == [1, 0]
    lift()

    device.touch(device.not_a_set(), seat=1)
    expect(page.locator("#news")).to_contain_text("two")
    device.touch(seat=1)
    expect_states(device, "ready", "out")
    page.keyboard.press("a")
    wait(device, 5.9)
    expect_states(device, "picking", "waiting")
    wait(device, 0.2)
    expect_states(device, "out", "ready")
    expect_to_hear(device, "Player 1 ran out of time.")
    assert device.scores == [1, 0]
    expect_no_barriers(device)


def test_a_family_sets_up_plays_through_interruptions_and_is_remembered(device):
    page = device.page
    page.goto("/local/")
    page.get_by_label("Name", exact=True).first.fill("<b>Mia</b>")
    page.locator("[name=hints-0]").check()
    page.locator("[name=more-time-0]").check()
    page.locator("[name=level-1]").select_option("4")
    page.locator("#setup summary").click()
    page.locator("#mode-memory").check()
    press(device, "Start game")
    expect(page.get_by_role("alert")).to_contain_text("Computers don’t play Memory")
    page.locator("#mode-junior").check()
    press(device, "Start game")

    device.touch(seat=0)
    expect(page.locator("[data-hinted]")).to_have_count(1)
    expect_to_hear(device, "Hint: ")
    wait(device, 14)
    expect(page.locator("[data-hinted]")).to_have_count(2)
    board, (first, *others) = device.board, device.a_set()
    device.touch([first])
    page.locator("#pause").tap()
    expect(page.locator("#board")).to_be_hidden()
    wait(device, 600)
    page.reload()
    page.set_viewport_size({"width": 768, "height": 1024})
    press(device, "Resume")
    expect(page.locator("#table")).to_have_attribute("data-flow", "upright")
    assert device.board == board
    device.touch(others)
    assert device.scores == [1, 0]

    while device.scores == [1, 0]:
        wait(device, 3)
    assert device.scores == [1, 1]

    second = Device(page.context.new_page())
    second.page.goto("/local/")
    device.wait_for_status("paused")
    second.find(seat=0)
    expect(device.buzzer(0)).to_have_attribute("data-score", "2")
    second.page.close()
    press(device, "Resume")

    device.finish(seat=0)
    expect(page.get_by_role("heading", name="<b>Mia</b> wins!")).to_be_focused()
    page.reload()
    expect(page.locator("#places small")).to_have_text(["Wins: 1", "Wins: 0"])
    expect_no_barriers(device)
    press(device, "Change the game")
    expect(page.locator("#wins dt").first).to_have_text("<b>Mia</b>")
    press(device, "Forget names and results")
    press(device, "Forget them")
    expect(page.locator("#wins")).to_be_hidden()
    assert "Mia" not in page.evaluate("JSON.stringify(localStorage)")


def test_alone_or_together_there_is_no_buzzing_and_the_best_time_is_kept(device):
    page = device.deal(players=1).page
    expect(page.locator("[data-buzzer]")).to_have_count(0)
    wait(device, 5)
    page.keyboard.press("Backspace")
    expect(page.locator("#clock")).to_have_text("0:00")
    board = device.board
    for card in device.a_set():
        page.keyboard.press("qazwsxedcrfvtgb"[board.index(card)])
    expect(page.locator("#found-count")).to_have_text("1")
    wait(device, 12)
    wait(device, 3600)
    device.wait_for_status("paused")
    press(device, "Look and sound")
    page.get_by_label("Colour-blind").check()
    press(device, "Done")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-palette", "colour-blind")
    press(device, "Resume")
    expect(page.get_by_role("button", name="green")).to_have_count(0)
    device.finish()
    expect(page.locator("#verdict")).to_have_text("A new best time!")
    expect(page.locator("#total-best")).to_have_text("0:12.0")

    wait(device, 1)
    press(device, "Change the game")
    page.locator("[name=count][value='3']").check()
    page.get_by_label("Together").check()
    page.locator("[name=hints-2]").check()
    press(device, "Start game")
    page.locator("#hint").tap()
    expect(page.locator("[data-hinted]")).to_have_count(1)
    device.find()
    assert device.scores == [1, 1, 1]
    device.finish()
    expect(page.locator("#verdict")).to_have_text("You did it together!")
    expect(page.locator("#total-best")).to_have_text("–")


def test_every_mode_deals_and_scores(device):
    page = device.page
    page.goto("/local/")
    for key, mode in MODES.items():
        # The set-up is quicker to reach than a new page.
        page.evaluate(
            """(key) => {
              document.querySelector("[data-action=setUp]").click();
              document.getElementById(`mode-${key}`).click();
              document.getElementById("setup-form").requestSubmit();
            }""",
            key,
        )
        device.mode = key
        expect(page.locator("#board .card").first).to_be_visible()
        expect(page.locator("#table")).to_be_in_viewport(ratio=1)
        device.find(seat=1)
        assert device.scores == [0, 1], key
        assert page.locator("#previous .card").count() == (
            mode.pattern.size if mode.twist.chain else 0
        )
        assert bool(page.locator("#board .back").count()) == mode.twist.face_down


def test_damaged_or_outdated_storage_starts_afresh_and_spares_what_is_sound(device):
    page = device.deal(players=2).page
    device.touch(device.a_set()[:1], seat=0)
    page.locator("#pause").tap()
    sound = json.loads(page.evaluate(STORED))
    sound["records"]["wins"] = [{"name": "Mia", "count": 3}]
    game = sound["game"]

    def open_with(text):
        page.evaluate(f"text => {STORED} = localStorage['one-device-look'] = text", text)
        page.reload()
        expect(page.get_by_role("button", name="Start game")).to_be_visible()

    for text in ("{", "[]", json.dumps(sound | {"version": 0})):
        open_with(text)
        expect(page.locator("#wins")).to_be_hidden()
    for damage in (
        {"mode": "constructor"},
        {"table": game["table"] | {"board": ["9999"]}},
        {"seats": [None]},
        {"turn": game["turn"] | {"seat": 7}},
        {"status": "finished"},
    ):
        open_with(json.dumps(sound | {"game": game | damage, "setup": damage}))
        expect(page.locator("#wins dd")).to_have_text("3")
    press(device, "Start game")
    device.wait_for_status("playing")
