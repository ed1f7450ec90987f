from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.actions.presence import catch_up
from games.core.actions.seats import leave_room
from games.moderation.actions.reports import block
from games.solo.actions import take_up_challenge
from tests.friends.trays import tray_of
from tests.support.playing import claim, connected, open_room, race, result_of, see
from tests.tournaments.scheduling import schedule


@pytest.fixture
def challenge(wait, mia):
    """Mia's, with one Set, which she found in 5 seconds."""
    return result_of(race(wait, open_room(mia), mia), mia).challenge


@pytest.fixture
def play(wait, challenge):
    def play(user, seconds):
        room = connected(take_up_challenge(by=user, challenge=challenge, address="192.0.2.1"))
        wait(seconds=seconds)
        claim(room, user)

    return play


def test_only_a_faster_first_try_is_news(play, challenge, client_of, mia, noor, omar):
    play(noor, seconds=6)
    play(noor, seconds=2)
    play(mia, seconds=2)
    assert tray_of(mia) == []
    play(omar, seconds=4)
    assert tray_of(mia) == ["Omar has beaten your challenge."]

    path = f"/beaten/{challenge.pk}/seen/"
    assert "HX-Redirect" not in client_of(omar).post(path, {"look": ""})
    assert tray_of(mia) != []
    assert client_of(mia).post(path, {"look": ""})["HX-Redirect"] == challenge.get_absolute_url()
    assert tray_of(mia) == []


def test_nobody_hears_of_someone_whom_they_have_blocked(play, mia, noor):
    play(noor, seconds=4)
    block(by=mia, person=noor)
    assert tray_of(mia) == []


def test_an_entrant_who_is_elsewhere_is_reminded(wait, client_of, mia, noor, omar, ada):
    def reminded():
        return {user: tray[0] for user in (mia, noor, omar, ada) if (tray := tray_of(user))}

    cup = schedule(mia, noor, omar, ada, starts_at=timezone.now() + timedelta(minutes=10))
    wait(minutes=4)
    assert reminded() == {}
    wait(minutes=2)
    see(cup.room, omar)
    soon = "Spring cup is about to start. You have entered this tournament."
    assert reminded() == {noor: soon, ada: soon}

    leave_room(code=cup.room.code, by=ada)
    client_of(noor).post(f"/reminders/{cup.room.seats.get(user=noor).pk}/seen/")
    assert reminded() == {}
    wait(minutes=4)
    see(cup.room, omar)
    catch_up(code=cup.room.code)
    assert reminded() == {noor: "Spring cup has started. You have entered this tournament."}
    wait(minutes=6)
    assert reminded() == {}
