from datetime import timedelta
from itertools import cycle

import pytest
from django.test import Client
from django.utils import timezone

from accounts.actions import delete_account, merge_guest
from accounts.log_in.tokens import create_token
from games.core.actions.changes import beat
from games.core.actions.computers import play_the_computer
from games.core.actions.games import start_game
from games.core.actions.presence import catch_up
from games.core.actions.rooms import configure_room, play_solo
from games.core.actions.seats import ask_for_rematch, join_room, kick, leave_room
from games.friends.notices.tray import render_tray
from games.friends.queue.actions import enter_queue, keep_waiting, leave_queue
from games.models import Game, QueueEntry, Room, Status, TrayChange
from games.moderation.actions.people import ban
from games.moderation.actions.reports import block
from games.site.tidying import tidy
from games.solo.actions import play_daily
from tests.support.pages import html, text
from tests.support.playing import (
    ADDRESS,
    claim,
    connected,
    fresh,
    open_room,
    play_out,
    refused,
    say,
    see,
    start,
)

pytestmark = pytest.mark.usefixtures("wait")

WAITING = {"status": "waiting", "room": None}


def search(user, mode="junior"):
    return enter_queue(by=user, mode=mode).room


def pair(one, other):
    search(one)
    return search(other)


def accept(room, *users):
    for user in users:
        join_room(code=room.code, by=user)
    catch_up(code=room.code)


def deal(wait, room):
    wait(seconds=3)
    catch_up(code=room.code)
    return fresh(room)


def play(wait, one, other):
    accept(room := pair(one, other), one, other)
    return deal(wait, room)


def is_at_front(user):
    entry = keep_waiting(by=user)
    return entry.room is None and entry.is_at_front


def test_two_accounts_go_from_the_queue_to_a_rated_game(api, wait, mia, noor):
    first, second = api(mia), api(noor)
    assert first.error("get", "queue/") == (404, "not_in_queue")
    assert first.ok("post", "queue/", mode="junior") == WAITING
    match = second.ok("post", "queue/", mode="junior")
    assert match["status"] == "matched"
    assert first.ok("get", "queue/") == first.ok("post", "queue/", mode="normal") == match

    room = f"rooms/{match['room']}/"
    first.ok("post", f"{room}join/")
    assert first.ok("get", room)["status"] == "waiting"
    second.ok("post", f"{room}join/")
    assert first.ok("get", room)["status"] == "countdown"
    wait(seconds=3)
    assert first.ok("get", room)["status"] == "playing"
    assert Game.objects.get().is_rated

    for seconds in cycle((3, 8, 5, 12)):  # An even or an instant pace would be held for review.
        wait(seconds=seconds)
        claim(table := Room.objects.get(), mia)
        if not fresh(table).is_playing:
            break
    assert mia.statistics.get().mu > noor.statistics.get().mu
    assert first.ok("post", "queue/", mode="junior") == WAITING


def test_a_game_with_a_guest_is_casual(wait, mia, ada):
    room = play(wait, mia, ada)
    assert room.is_playing
    assert not room.game.is_rated


def test_each_mode_has_its_own_queue(api, ada, ben):
    search(ada, "normal")
    assert search(ben, "junior") is None
    assert search(ada, "junior").mode == "junior"
    assert api(ada).error("post", "queue/", mode="chess") == (400, "bad_mode")


def test_distant_ratings_are_paired_only_after_a_wait(wait, mia, noor):
    mia.statistics.create(mode="junior", mu=2400)
    assert pair(mia, noor) is None
    wait(seconds=6)
    assert keep_waiting(by=noor).room


def test_someone_silent_is_not_paired_but_keeps_their_place_for_a_while(wait, ada, ben, cy):
    search(ada)
    search(cy, "normal")
    wait(seconds=11)
    assert search(ben) is None
    assert keep_waiting(by=ada).room
    wait(minutes=2)
    assert keep_waiting(by=cy) is None
    tidy()
    assert not QueueEntry.objects.exists()


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_is_never_paired(wait, ada, ben, blocker):
    block(by=(ada, ben)[blocker], person=(ben, ada)[blocker])
    pair(ada, ben)
    wait(seconds=8)
    assert [keep_waiting(by=each).room for each in (ada, ben)] == [None, None]


def test_someone_banned_while_waiting_is_not_paired(ada, ben, val):
    search(ada)
    ban(ada, by=val, reason="Rude", length=timedelta(days=1))
    assert search(ben) is None
    with refused("banned"):
        search(ada)


def test_a_program_can_neither_queue_nor_accept(mia, noor):
    program = Client(headers={"Authorization": f"Bearer {create_token(by=mia, label='Bot')}"})
    room = pair(mia, noor)
    for path in ("queue/", f"rooms/{room.code}/join/"):
        reply = program.post(f"/api/v1/{path}", {}, content_type="application/json")
        assert (reply.status_code, reply.json()["code"]) == (403, "program")
    assert not room.seats.exists()


def test_a_site_without_public_rooms_has_no_queue(api, client_of, settings, ada):
    search(ada)
    settings.PUBLIC_ROOMS = False
    assert api(ada).error("post", "queue/") == (403, "no_public_rooms")
    assert client_of(ada).get("/queue/").status_code == 403
    assert "Find an opponent" not in client_of(ada).get("/").text
    assert render_tray(ada) == []


def test_whoever_came_goes_back_to_the_front_if_the_other_does_not(wait, client_of, ada, ben):
    accept(room := pair(ada, ben), ada)
    wait(seconds=10)
    assert keep_waiting(by=ada).room == room
    wait(seconds=10)
    assert is_at_front(ada)
    assert keep_waiting(by=ben) is None
    assert "first in the queue" in text(client_of(ada).get(room.get_absolute_url(), follow=True))


@pytest.mark.parametrize("how", ["declines", "leaves", "is deleted"])
def test_nobody_waits_for_an_opponent_who_has_gone(mia, noor, how):
    room = pair(mia, noor)
    if how == "declines":
        leave_queue(by=noor)
    elif how == "leaves":
        accept(room, noor)
        leave_room(code=room.code, by=noor)
    else:
        delete_account(by=noor)
    assert is_at_front(mia)
    assert not QueueEntry.objects.filter(user=noor).exists()


def test_leaving_during_the_countdown_deals_no_game(wait, ada, ben):
    accept(room := pair(ada, ben), ada, ben)
    leave_room(code=room.code, by=ben)
    assert deal(wait, room).closed_at
    assert not Game.objects.exists()
    assert is_at_front(ada)


def test_an_outage_takes_nobodys_time_to_accept(wait, ada, ben):
    room = pair(ada, ben)
    beat()
    wait(minutes=1)
    assert keep_waiting(by=ada).room == room
    accept(room, ada, ben)
    assert deal(wait, room).is_playing


def test_the_room_is_for_the_pair_and_has_no_host(ada, ben, cy):
    accept(room := pair(ada, ben), ada)
    for watch in (False, True):
        with refused("not_admitted"):
            join_room(code=room.code, by=cy, watch=watch)
    for step in (
        lambda: start_game(code=room.code, by=ada),
        lambda: configure_room(code=room.code, by=ada, is_casual=True),
        lambda: kick(code=room.code, by=ada, name="Ben"),
    ):
        with refused("not_host"):
            step()


def test_a_new_guest_can_chat_after_their_first_game(wait, mia, ada):
    room = play(wait, mia, ada)
    say(room, mia, "Good luck")
    with refused("too_new"):
        say(room, ada, "Hello")
    play_out(room, ada)
    assert say(room, ada, "Good game").room == room


def test_a_rematch_starts_when_both_have_asked(wait, ada, ben):
    first = play_out(room := play(wait, ada, ben), ada)
    for user, status in ((ada, Status.FINISHED), (ben, Status.COUNTDOWN)):
        ask_for_rematch(code=room.code, by=user)
        see(room, user)
        assert fresh(room).status == status
    assert deal(wait, room).game != first


def test_looking_for_a_new_opponent_tells_the_last_one(wait, client_of, ada, ben):
    play_out(room := play(wait, ada, ben), ada)
    assert search(ada) is None
    assert "Your opponent has left." in text(client_of(ben).get(room.get_absolute_url()))


@pytest.mark.parametrize("begin", [play_solo, play_the_computer])
def test_accepting_drops_a_solo_game_without_a_trace(wait, committing, mia, noor, begin):
    search(mia)
    level = {"level": 1} if begin is play_the_computer else {}
    solo = deal(wait, connected(begin(by=mia, mode="normal", address=ADDRESS, **level)))
    claim(solo, mia)
    room = search(noor)
    assert fresh(solo).is_playing
    with committing():
        accept(room, mia)
    assert not Game.objects.exists()
    assert not mia.restarts.exists()
    assert not mia.statistics.exists()


def test_accepting_is_no_way_out_of_a_solo_game_begun_before_the_search(
    wait, committing, mia, noor
):
    solo = connected(play_solo(by=mia, mode="normal", address=ADDRESS))
    claim(solo, mia)
    wait(seconds=5)
    with committing():
        accept(pair(mia, noor), mia)
    assert fresh(solo).is_playing


def test_nobody_waits_for_an_opponent_who_has_been_banned(ada, ben, val):
    pair(ada, ben)
    ban(ben, by=val, reason="Rude", length=timedelta(days=1))
    assert is_at_front(ada)


def test_accepting_is_no_way_out_of_a_daily_or_a_rated_game(committing, mia, noor, omar):
    rooms = [connected(play_daily(by=mia, address=ADDRESS)), start(open_room(mia, omar))]
    with committing():
        accept(pair(mia, noor), mia)
    assert all(fresh(room).is_playing for room in rooms)


def test_a_guest_who_logs_in_keeps_their_pairing(wait, ada, mia, noor):
    accept(room := pair(ada, noor), ada)
    merge_guest(guest=ada, account=mia)
    accept(room, noor)
    assert deal(wait, room).game.is_rated


def test_nobody_is_left_paired_with_themselves(ada, mia):
    pair(ada, mia)
    merge_guest(guest=ada, account=mia)
    assert is_at_front(mia)


def test_the_page_changes_only_when_there_is_news(client, wait, ben):
    def poll(shown):
        return client.post("/queue/poll/", {"shown": shown, "mode": "junior"})

    page = client.post("/queue/enter/", {"mode": "junior"}, follow=True)
    assert "Looking for an opponent" in text(page)
    assert poll(page.context["shown"]).status_code == 204
    wait(seconds=15)
    assert html(page := poll(page.context["shown"])).css('[hx-post="/play-while-waiting/"]')
    room = search(ben)
    assert "Opponent found!" in poll(page.context["shown"]).text
    assert client.post("/queue/accept/")["HX-Redirect"] == room.get_absolute_url()


def test_the_notice_offers_a_game_after_a_long_wait(wait, ada):
    search(ada)
    assert "Play the computer" not in render_tray(ada)[0]
    wait(seconds=15)
    assert TrayChange.objects.filter(user_id=ada.pk, at=timezone.now()).exists()
    assert "Play the computer" in render_tray(ada)[0]


def test_the_notice_follows_a_search_to_its_end(wait, client_of, ada, ben):
    search(ada)
    assert "Looking for an opponent" in render_tray(ada)[0]
    assert client_of(ada).post("/queue/keep-waiting/").status_code == 204
    room = search(ben)
    assert "Accept" in render_tray(ada)[0]
    accept(room, ada, ben)
    assert room.get_absolute_url() in render_tray(ada)[0]
    play_out(deal(wait, room), ada)
    assert render_tray(ada) == []
