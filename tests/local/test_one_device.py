"""The game on one device, played by touch. Its clock moves only when a test lets time pass."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine import MODES
from tests.local.playing import TABLET, Device

STORED = "localStorage['one-device']"


def open_device(tab, **screen):
    page = tab(**screen, service_workers="block", reduced_motion="reduce").page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return Device(page)


@pytest.fixture
def device(tab):
    return open_device(tab, **TABLET)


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
    expect(device.buzzer(1).get_by_text("two")).to_be_visible()
    device.touch(seat=1)
    expect_states(device, "ready", "out")
    expect(device.buzzer(1)).to_have_accessible_name("Player 2. Score: 0. Sitting out")
    page.keyboard.press("1")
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
    wait(device, 3600)
    page.reload()
    device.wait_for_status("setup")


def test_round_a_laptop_keys_buzz_and_pick_and_a_late_buzz_picks_nothing(tab):
    device = open_device(tab).deal(players=4)
    page = device.page
    expect(page.locator("[data-buzzer] kbd")).to_have_text(["1", "4", "7", "0"])
    for key in "7140":
        page.keyboard.press(key)
    expect_states(device, "waiting", "waiting", "picking", "waiting")
    expect(page.locator("#board [aria-pressed=true]")).to_have_count(0)
    board = device.board
    for card in device.a_set():
        page.keyboard.press("qazwsxedcrfvtgb"[board.index(card)])
    assert device.scores == [0, 0, 1, 0]


def test_in_memory_a_quick_buzz_hides_no_card_and_escape_always_pauses(device):
    page = device.deal(players=2, mode="memory").page
    face_up = page.locator("#board .card:not(.back)")
    device.touch(device.not_a_set(), seat=0)
    device.touch(seat=1)
    expect(face_up).to_have_count(3)
    device.touch(device.board[:1])
    expect(face_up).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Paused")).to_be_visible()


def test_people_face_each_other_whichever_seats_the_computers_have(device):
    page = device.page
    page.goto("/local/")
    page.locator("[name=count][value='4']").check()
    for seat in (0, 1):
        page.locator(f"[name=level-{seat}]").select_option("1")
    press(device, "Start game")
    expect(page.locator("[data-edge=bottom] bdi")).to_have_text(["Player 3", "Computer (Gentle)"])
    expect(page.locator("[data-edge=top] bdi")).to_have_text(["Player 4", "Computer (Gentle) 2"])


def test_a_board_of_21_cards_can_be_touched_on_a_phone(device):
    page = device.deal(players=4, mode="normal").page
    page.locator("#pause").tap()
    saved = json.loads(page.evaluate(STORED))
    cards = [*saved["game"]["table"]["dealt"], *saved["game"]["table"]["deck"]]
    saved["game"]["table"] |= {"board": cards[:21], "dealt": cards[:21], "deck": cards[21:]}
    page.evaluate(f"text => {STORED} = text", json.dumps(saved))
    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    press(device, "Resume")
    last = page.locator("#board .card").nth(20)
    expect(last).to_be_in_viewport(ratio=1)
    box = last.bounding_box()
    assert min(box["width"], box["height"]) >= 60


def test_a_screen_readers_press_picks_a_card_once_however_it_is_sent(device):
    first, second, *_ = device.deal(players=1).page.locator("#board .card").all()
    first.evaluate("card => card.click()")
    second.dispatch_event("pointerdown")
    second.evaluate("card => card.click()")
    expect(device.page.locator("#board [aria-pressed=true]")).to_have_count(2)


def test_a_page_that_slept_through_other_games_keeps_their_results(device):
    page = device.deal(players=2).page
    wait(device, 1)
    newer = json.loads(page.evaluate(STORED))
    newer["records"]["wins"] = [{"name": "Mia", "count": 3}]
    newer |= {"game": None, "seenAt": newer["seenAt"] + 1}
    # A page gets no storage event for its own write, just as it gets none while frozen.
    page.evaluate(f"text => {STORED} = text", json.dumps(newer))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#wins dd")).to_have_text("3")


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
