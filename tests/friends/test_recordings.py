from datetime import timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.actions import delete_account
from accounts.models import User
from games.core.actions.games import end_game, restart_game
from games.core.actions.presence import catch_up
from games.core.actions.seats import join_room
from games.engine import MODES
from games.friends.queue.actions import enter_queue, keep_waiting
from games.friends.recordings.actions import play_while_waiting
from games.friends.recordings.queries import choose_recording
from games.models import Game, Origin, Result, Verdict
from games.moderation.actions.reports import block
from games.solo.actions import play_daily, try_deck
from games.solo.own_challenges import has_rivals
from tests.support.clubs import make_class
from tests.support.pages import text
from tests.support.playing import (
    ADDRESS,
    any_set,
    claim,
    connected,
    figures,
    fresh,
    guest,
    open_room,
    play_out,
    start,
    view_of,
)
from tests.support.racing import short_deck

NORMAL = MODES["normal"]


@pytest.fixture
def record(wait):
    """Plays a ranked solo game of one Set. Each has a deck of its own."""
    sets = short_deck(6)
    decks = iter([[*sets[at : at + 3]][::step] for step in (1, -1) for at in range(0, 18, 3)])

    def record(player, seconds):
        room = start(open_room(player), next(decks), only=True)
        wait(seconds=seconds)
        return play_out(room, player)

    return record


def begin(player, mode="normal"):
    return connected(play_while_waiting(by=player, mode=mode, address=ADDRESS))


def computer_levels(room):
    return [seat.user.computer_level for seat in room.seats.all() if seat.user.is_computer]


def offer(player, mode="normal"):
    context = {"user": player, "mode": MODES[mode]}
    return render_to_string("friends/recordings/offer.html", context)


@pytest.mark.parametrize(
    ("seconds", "verdict"),
    [
        (15, ["You beat the recording!", "5.0 s faster"]),
        (20, ["It’s a tie!"]),
        (26, ["The recording wins this one", "6.0 s slower"]),
    ],
)
def test_a_race_has_the_deck_the_pace_and_a_verdict(
    wait, client_of, record, mia, ben, seconds, verdict
):
    recorded, client = record(mia, 20), client_of(ben)
    assert "Race a recording" in offer(ben)

    path = client.post(reverse("play-while-waiting"), {"mode": "normal"})["HX-Redirect"]
    room = connected(ben.seats.get().room)
    assert room.game.deck == recorded.deck
    assert text(client.get(path), "#pace").split() == ["Recording", "0:20.0"]
    wait(seconds=seconds)
    play_out(room, ben)

    ending = text(client.get(path), "#results")
    assert all(words in ending for words in verdict)


def test_a_race_counts_for_neither_player(wait, record, mia, ben):
    record(mia, 20)
    record(ben, 30)
    room = begin(ben)
    wait(seconds=5)
    play_out(room, ben)

    own = figures(ben)
    assert (own.games, own.best_ms, len(own.times)) == (1, 30_000, 1)
    assert not has_rivals(mia)
    assert figures(mia).games == 1


@pytest.mark.parametrize("button", ["Race a recording", "Play the computer"])
def test_the_offer_keeps_a_place_in_the_queue_and_gives_way_to_a_pairing(
    wait, client_of, committing, record, mia, ada, ben, button
):
    earlier = [record(mia, 20)] if button == "Race a recording" else []
    client, entry = client_of(ben), enter_queue(by=ben, mode="normal")
    assert button not in text(client.get(reverse("queue")))
    wait(seconds=15)
    assert button in text(client.get(reverse("queue")))

    begin(ben)
    assert keep_waiting(by=ben).entered_at == entry.entered_at
    wait(seconds=4)
    catch_up(code=ben.seats.get().room.code)
    assert ben.participations.filter(game__ended_at=None).exists()
    pairing = enter_queue(by=ada, mode="normal").room
    with committing():
        join_room(code=pairing.code, by=ben)

    assert list(Game.objects.all()) == earlier
    assert not ben.statistics.exists()


def test_the_pick_varies_among_the_games_near_the_players_pace(record, ben):
    record(ben, 100)
    games = {s: record(guest(f"Took{s}"), s) for s in (40, 90, 104, 112, 300)}
    # Each of three is missed by 60 draws once in 10**10 runs.
    picks = {choose_recording(ben, NORMAL) for _ in range(60)}
    assert picks == {games[90], games[104], games[112]}


def test_with_none_near_the_nearest_comes_first_and_none_comes_twice(record, ada, ben, cy):
    record(ben, 100)
    nearer, further = record(ada, 60), record(cy, 200)
    assert [begin(ben).game.deck for _ in range(2)] == [nearer.deck, further.deck]
    assert computer_levels(begin(ben))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda mia, ben: block(by=ben, person=mia),
        lambda mia, ben: block(by=mia, person=ben),
        lambda mia, ben: delete_account(by=mia),
        lambda mia, ben: Result.objects.update(verdict=Verdict.HELD),
        lambda mia, ben: Result.objects.update(verdict=Verdict.VOID),
        lambda mia, ben: User.objects.filter(pk=mia.pk).update(
            banned_until=timezone.now() + timedelta(days=1)
        ),
    ],
    ids=["blocked", "blocker", "deleted", "held", "voided", "banned"],
)
def test_a_game_can_stop_being_a_recording(record, mia, ben, spoil):
    recorded = record(mia, 20)
    assert choose_recording(ben, NORMAL) == recorded
    spoil(mia, ben)
    assert choose_recording(ben, NORMAL) is None
    assert "Play the computer" in offer(ben)


def test_no_own_game_pupils_game_or_daily_is_a_recording(wait, record, mia, ada, ben):
    make_class(mia, "Pia")
    pupil = User.objects.get(is_pupil=True)
    record(pupil, 20)
    record(ben, 20)
    daily = connected(play_daily(by=ada, address=ADDRESS))
    wait(seconds=60)
    play_out(daily, ada)

    assert figures(pupil).best_ms == 20_000
    assert [choose_recording(ben, MODES[key]) for key in ("normal", "puzzle")] == [None, None]


def test_a_race_names_nobody_and_outlasts_the_recorded_player(wait, client_of, record, mia, ben):
    recorded = record(mia, 20)
    room, client = begin(ben), client_of(ben)
    shown = client.get(room.get_absolute_url()).text
    assert "Mia" not in shown
    assert recorded.slug not in shown

    delete_account(by=mia)
    wait(seconds=15)
    claim(room, ben, any_set(room))

    assert "5.0 s faster" in text(client.get(room.get_absolute_url()), "#results")


def test_a_restart_begins_the_same_race_again_and_counts_for_nothing(record, mia, ben):
    recorded = record(mia, 20)
    room = begin(ben)
    restart_game(code=room.code, by=ben)
    again = fresh(room).game
    assert (again.origin, again.deck) == (Origin.RECORDING, recorded.deck)
    assert view_of(room).solo.target.ms == 20_000
    assert figures(ben).restarts == 0


def test_a_replay_brings_no_recording_back(record, mia, ada, cy):
    record(mia, 20)
    room = begin(ada)
    end_game(code=room.code, by=ada)
    replay = connected(try_deck(by=cy, game=fresh(room).game, address=ADDRESS))
    assert (replay.game.origin, view_of(replay).solo.target) == (Origin.REPLAY, None)


@pytest.mark.parametrize(("seconds", "level"), [(None, 2), (2, 4), (7, 3), (13, 2), (90, 1)])
def test_with_no_recording_the_computer_is_the_nearest_level(record, ben, seconds, level):
    if seconds:
        record(ben, seconds)
    assert computer_levels(begin(ben)) == [level]


def test_memory_has_no_computers_so_it_falls_back_to_a_solo_game(ben):
    assert "<button" not in offer(ben, "memory")
    room = begin(ben, "memory")
    assert (room.is_solo, room.game.mode) == (True, "memory")


def test_an_unknown_mode_is_refused(client_of, ben):
    response = client_of(ben).post(reverse("play-while-waiting"), {"mode": "chess"})
    assert response.status_code == 400


def test_the_offer_costs_one_query(record, mia, ben):
    record(mia, 20)
    with CaptureQueriesContext(connection) as queries:
        offer(ben)
    assert len(queries) == 1


@pytest.mark.once
def test_choosing_walks_an_index_and_sorts_nothing(ben):
    with CaptureQueriesContext(connection) as queries:
        choose_recording(ben, NORMAL)
    *_, faster, slower = (query["sql"] for query in queries)
    for sql in (faster, slower):
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        assert "personal_bests" in plan
        assert "SCAN" not in plan
        assert "TEMP B-TREE" not in plan
