"""A guest is warned before logging in costs them a game."""

import pytest

from games.core.actions.seats import kick
from games.moderation.actions.reports import block
from tests.accounts.views.test_auth import log_in, who
from tests.accounts.views.test_way_back import link
from tests.support.pages import html, text
from tests.support.playing import claim, open_room, race, roles, scores, start


@pytest.fixture
def shared(wait, ada, mia, noor):
    """Ada, a guest, has three points. Her own account, Mia, has none."""
    room = start(open_room(noor, mia, ada))
    for _ in range(3):
        claim(room, ada)
    return room


def test_the_warning_says_what_it_costs_and_nothing_changes(client_of, shared, ada, mia, noor):
    client, here = client_of(ada), shared.get_absolute_url()
    warned = log_in(client, "Mia", next=here)
    assert "you lose your score of 3 " in text(warned, ".error")
    assert "score of 0. The game is rated" in text(warned, ".error")
    assert link(warned, "Finish the game first") == here
    assert (who(client), set(roles(shared))) == ("Ada", {ada, mia, noor})


def test_the_guest_can_log_in_anyway(client_of, shared, ada, mia, noor):
    client = client_of(ada)
    button = html(log_in(client, "Mia")).css_first("main button").attributes
    log_in(client, "Mia", **{button["name"]: button["value"]})
    assert (who(client), scores(shared)) == ("Mia", {ada: 3, mia: 0, noor: 0})


def test_a_wrong_password_reveals_no_score(client_of, shared, ada):
    assert "score" not in text(log_in(client_of(ada), "Mia", "wrong"))


@pytest.mark.parametrize("how", ["kicked", "blocked"])
def test_an_account_that_is_kept_out_of_the_room_would_cost_the_game(
    client_of, ada, mia, noor, how
):
    room = open_room(noor, mia, ada)
    if how == "kicked":
        kick(code=room.code, by=noor, name="Mia")
    else:
        block(by=noor, person=mia)
    start(room)
    assert "leave your game unfinished" in text(log_in(client_of(ada), "Mia"), ".error")


def test_there_is_no_warning_when_nothing_is_lost(wait, client_of, ada, mia):
    race(wait, open_room(mia, ada), ada)
    start(open_room(mia))
    start(open_room(ada))
    assert log_in(client_of(ada), "Mia").status_code == 302
