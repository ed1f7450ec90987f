"""What people do next on the upgraded site. Its clock runs on from the moment of the recording."""

import pytest

from games.engine import MODES, deal
from tests.support.clients import valid_claims
from tests.support.pages import html
from tests.support.waiting import wait_until
from tests.upgrade.release import GAMES, ROOMS, SITE, read
from tests.upgrade.replies import changed_replies, differences

ENDINGS = read("endings")


@pytest.fixture(scope="module")
def site(upgrade):
    """However slow the machine, nobody is taken to have gone away."""
    never = dict.fromkeys(["OFFLINE_AFTER", "HOST_REPLACED_AFTER", "ABANDONED_AFTER"], 86400)
    with upgrade(timings=never) as site:
        yield site


def claim(player, code, cards):
    def scores():
        response = player.request("POST", f"rooms/{code}/claims/", cards=cards)
        assert response.is_success or response.json()["code"] == "locked_out", response.text
        return response.is_success

    wait_until(scores, "the lockout to end")


def turn_up(player, code, places):
    board = player.room(code)["board"]
    turns = [player.post(f"rooms/{code}/turns/", place=n) for n in places if board[n] is None]
    assert turns[-1]["scored"]


def play_out(player, code):
    """Claim until the game is over, and return its record. A computer may get there first."""
    while (room := player.room(code))["status"] == "playing":
        cards = valid_claims(room["mode"], room["board"])[0]
        response = player.request("POST", f"rooms/{code}/claims/", cards=cards)
        assert response.is_success or player.room(code)["board"] != room["board"], response.text
    return player.get(f"games/{room['game']}/")


@pytest.mark.parametrize("label", ENDINGS)
def test_a_running_game_ends_as_it_would_have_on_the_release(viewer, label):
    """Nobody has more than four moves left, which is too few to be held for speed."""
    code, game, moves_made = ROOMS[label], ENDINGS[label]["game"], ENDINGS[label]["moves_made"]
    last_player = viewer(game["moves"][-1]["player"])
    if last_player.room(code)["is_paused"]:
        last_player.request("DELETE", f"rooms/{code}/pause/").raise_for_status()

    table = deal(MODES[game["mode"]], game["deck"])
    for move in game["moves"][:moves_made]:
        table = table.claim(move["cards"])
    for move in game["moves"][moves_made:]:
        player, cards = viewer(move["player"]), move["cards"]
        if game["mode"] == "memory":
            turn_up(player, code, map(table.board.index, cards))
        else:
            claim(player, code, cards)
        table = table.claim(cards)

    assert last_player.room(code)["status"] == "finished"
    assert list(differences(game, last_player.get(f"games/{game['id']}/"))) == []


def test_a_computer_makes_the_move_that_it_had_planned(viewer):
    ada, code, plan = viewer("Ada"), ROOMS["computer"], SITE["planned_move"]
    wait_until(lambda: ada.scores(code)[plan["player"]], "the computer's move")
    game = play_out(ada, code)
    first = next(move for move in game["moves"] if move["player"] == plan["player"])
    assert set(first["cards"]) == set(plan["cards"])
    assert (game["outcome"], game["help"]) == ("completed", "computer")


def test_a_countdown_ends_in_a_game(viewer):
    ben, code = viewer("Ben"), ROOMS["countdown"]
    wait_until(lambda: ben.room(code)["status"] == "playing", "the deal")
    game = play_out(ben, code)
    assert game["outcome"] == "completed"
    assert [player["name"] for player in game["players"]] == ["Ben", "Ada"]


def test_a_new_guest_can_win_a_new_game_in_a_stored_room(site, viewer, person):
    ada, newcomer, code = viewer("Ada"), person(site), ROOMS["finished"]
    newcomer.post(f"rooms/{code}/join/")
    ada.start(code)
    socket = newcomer.connect(code)
    while socket.status == "playing":
        socket.claim_any("junior")
    wins = {player["name"]: player["wins"] for player in ada.room(code)["players"]}
    assert wins == {newcomer.name: 1, "Ada": 1, "Ben": 0}


@pytest.mark.parametrize(("typed", "name"), [("mia@example.com", "Mia"), ("zoë", "Zoë")])
def test_a_password_still_logs_in(viewer, typed, name):
    visitor = viewer("visitor")
    visitor.submit("/accounts/login/", username=typed, password=SITE["password"])
    assert visitor.get("me/")["name"] == name


def test_a_token_still_plays_and_marks_its_game_as_a_programs(viewer):
    program = viewer("Mia's token")
    code = program.open_room(mode="junior")
    program.start(code)
    game = play_out(program, code)
    assert (game["help"], game["players"][0]["name"]) == ("program", "Mia")


def test_voiding_a_stored_result_rates_its_game_again_as_the_release_would_have(viewer):
    val = viewer("Val")
    results = val.http.get("/admin/games/score/", follow_redirects=True).url
    cases = html(val.http.get(results, params={"q": GAMES["rated"]})).css(".panel")
    [case] = [case for case in cases if "Mia" in case.text()]
    [void] = [button for button in case.css("button") if button.text() == "Void"]
    assert val.submit(void.attributes["formaction"]).status_code == 302
    assert changed_replies(read("replies_after_voiding"), viewer) == []
