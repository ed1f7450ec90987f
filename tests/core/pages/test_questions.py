"""A page asks before a step that costs something, and says what."""

import pytest

from games.core.actions.rooms import play_solo
from games.core.actions.seats import leave_room
from games.solo.actions import play_daily
from tests.support.pages import html
from tests.support.playing import ADDRESS, claim, connected, fresh, open_room, roles, start

HTMX = {"HX-Request": "true"}


@pytest.fixture
def press(client_of):
    """Returns the costs that the page is asked about, if any."""

    def post(user, path, agreed="", **data):
        response = client_of(user).post(path, {"agreed": agreed, **data}, headers=HTMX)
        assert response.status_code < 400
        costs = html(response).css("[data-cost]")
        assert all(cost.text(strip=True) for cost in costs)
        return " ".join(cost.attributes["data-cost"] for cost in costs)

    return post


@pytest.fixture
def rated(wait, mia, noor, ada):
    return start(open_room(mia, noor, ada, visibility="public"))


def test_each_step_in_a_rated_game_says_what_it_costs(press, rated, mia, noor, ada):
    room, on = rated.get_absolute_url(), f"?room={rated.code}&person="

    def costs():
        return [
            press(noor, f"{room}leave/"),
            press(noor, f"{room}join/", watch=""),
            press(ada, f"{room}leave/"),
            press(mia, f"{room}leave/"),
            press(mia, f"/safety/kick/{on}{noor.pk}"),
            press(mia, f"/safety/kick/{on}{ada.pk}"),
            press(mia, f"/safety/block/?person={noor.pk}"),
            press(mia, f"/safety/hand-over/{on}{noor.pk}"),
        ]

    assert costs() == [
        *("withdraws", "withdraws", "withdraws", "withdraws gives_up_room"),
        *("removes", "removes", "removes", "hands_over"),
    ]
    assert press(mia, f"{room}end/") == "calls_off"
    assert press(mia, f"{room}close/") == "closes calls_off"
    claim(rated, noor)
    assert costs() == [
        *("rated_loss", "rated_loss", "ranks_last", "rated_loss gives_up_room"),
        *("removes_later", "removes", "removes_later", "hands_over"),
    ]
    assert fresh(rated).is_playing
    assert list(roles(rated).values()) == ["player"] * 3


def test_a_cost_that_has_changed_is_asked_about_again(press, rated, mia, noor):
    end = f"{rated.get_absolute_url()}end/"
    free = press(mia, end)
    claim(rated, noor)
    leave_room(code=rated.code, by=noor)
    assert press(mia, end, agreed=free) == "rated_as_it_stands"
    assert fresh(rated).is_playing
    assert press(mia, end, agreed="rated_as_it_stands") == ""
    assert not fresh(rated).is_playing


@pytest.mark.parametrize("step", ["end", "close"])
def test_a_host_who_agreed_before_the_first_move_is_refused_after_it(client_of, rated, mia, step):
    claim(rated, mia)
    path = f"{rated.get_absolute_url()}{step}/"
    response = client_of(mia).post(path, {"agreed": "calls_off"}, headers=HTMX)
    assert response.status_code == 403
    assert "five minutes with no Set" in response.text
    assert fresh(rated).is_playing


def test_a_host_is_told_that_a_removal_waits_for_the_end(client_of, rated, mia, noor):
    claim(rated, noor)
    path = f"/safety/kick/?room={rated.code}&person={noor.pk}"
    response = client_of(mia).post(path, {"agreed": "removes_later"}, headers=HTMX)
    assert "Noor will be removed when this game ends." in response.text


def test_leaving_together_speaks_of_no_ranks(press, wait, ada, ben):
    room = start(open_room(ada, ben, format="together"))
    claim(room, ben)
    assert press(ben, f"{room.get_absolute_url()}leave/") == "others_go_on"


def test_leaving_a_team_says_that_it_costs_the_win(press, wait, ada, ben):
    room = start(open_room(ada, ben, teams=2))
    claim(room, ben)
    assert press(ben, f"{room.get_absolute_url()}leave/") == "leaves_team"


def test_the_last_one_there_is_told_that_ending_is_free(press, rated, mia, noor):
    claim(rated, mia)
    leave_room(code=rated.code, by=noor)
    assert press(mia, f"{rated.get_absolute_url()}end/") == "rated_as_it_stands"
    assert press(mia, f"{rated.get_absolute_url()}leave/").startswith("rated_loss could_end")


def test_leaving_a_game_alone_asks_and_the_daily_says_more(press, wait, mia):
    solo = play_solo(by=mia, mode="normal", address=ADDRESS)
    daily = play_daily(by=mia, day=solo.created_at.date(), address=ADDRESS)
    assert press(mia, f"{solo.get_absolute_url()}leave/") == "abandons"
    assert press(mia, f"{daily.get_absolute_url()}leave/") == "only_try"


def test_a_step_that_costs_nothing_is_just_taken(press, room, ada, ben):
    assert press(ben, f"{room.get_absolute_url()}leave/") == ""
    assert press(ada, f"{room.get_absolute_url()}leave/") == ""
    assert roles(room) == {}


def test_watch_in_the_lobby_asks_on_a_page_of_its_own(client_of, rated, noor):
    client = client_of(noor)
    lobby = html(client.get("/"))
    fields = {field.attributes["name"]: "" for field in lobby.css("#enter input")}
    path = lobby.css_first(f"#watch-{rated.code}").attributes["formaction"]

    question = html(client.post(path, fields | {"watch": ""}))

    assert roles(rated)[noor] == "player"
    agreed = question.css_first("[name=agreed]").attributes["value"]
    client.post(path, {"agreed": agreed, "watch": ""})
    assert roles(rated)[noor] == "spectator"


def test_removing_someone_between_games_asks_since_it_is_for_good(press, room, ada, ben):
    assert press(ada, f"/safety/kick/?room={room.code}&person={ben.pk}") == "removes"


def test_ending_a_solo_game_speaks_of_nobody_else(press, mia):
    room = connected(play_solo(by=mia, mode="normal", address=ADDRESS))
    assert press(mia, f"{room.get_absolute_url()}end/") == "abandons"
