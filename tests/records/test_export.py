"""A player's games as NDJSON."""

import gc
from datetime import timedelta, timezone
from urllib.parse import urlencode

import pytest

from accounts.actions import merge_guest
from accounts.models import User
from games.core.actions.games import end_game
from games.models import Participant
from games.records import export
from games.solo.actions import play_daily
from tests.support.api import lines_of
from tests.support.clubs import gather, make_class
from tests.support.playing import (
    ADDRESS,
    ONE_TWO_THREE,
    connected,
    open_room,
    play_out,
    race,
    start,
)
from tests.support.racing import score, start_race

pytestmark = pytest.mark.usefixtures("wait")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(export, "PLAYERS_A_BATCH", 2)


def exported(caller, name="Mia", **query):
    return lines_of(caller.call("get", f"players/{name}/games.ndjson?{urlencode(query)}"))


def ids(games):
    return [game["id"] for game in games]


def test_each_caller_gets_the_games_of_their_list_as_each_game_gives_them(api, wait, mia, noor):
    for _ in range(3):
        race(wait, open_room(mia), mia)
    race(wait, open_room(mia, noor), noor, mia, noor)
    racing = start_race(mia, noor, visibility="public")
    for finder in (noor, mia, noor, noor, mia, mia):
        wait(seconds=1)
        score(racing, finder)
    club, jack = make_class(mia, "Jack")
    in_class = start(gather(club, jack, mia), ONE_TWO_THREE, only=True)
    for player in (jack, mia):
        score(in_class, player)
    start(open_room(mia))

    for viewer, count in ((None, 4), (noor, 5), (mia, 6)):
        caller = api(viewer)
        listed = ids(caller.ok("get", "players/Mia/games/")["results"])
        assert exported(caller) == [caller.ok("get", f"games/{slug}/") for slug in listed]
        assert len(listed) == count
    assert api(mia).error("get", "players/Jack/games.ndjson") == (404, "no_such_player")


def test_an_open_daily_is_left_out_for_anyone_it_would_spoil(api, wait, mia):
    older = race(wait, open_room(mia), mia).slug
    for _ in range(3):
        end_game(code=connected(play_daily(by=mia, address=ADDRESS)).code, by=mia)
    assert (ids(exported(api())), len(exported(api(mia)))) == ([older], 4)
    wait(days=2)
    assert len(exported(api())) == 4


def test_mode_and_since_choose_among_the_games(api, wait, mia):
    first, second = (race(wait, open_room(mia), mia) for _ in range(2))
    wait(seconds=1)
    junior = play_out(start(open_room(mia, mode="junior"), ONE_TWO_THREE, only=True), mia)
    assert ids(exported(api(), mode="normal")) == [second.slug, first.slug]
    in_delhi = second.ended_at.astimezone(timezone(timedelta(hours=5.5)))
    for moment in (second.ended_at, second.ended_at.replace(tzinfo=None), in_delhi):
        assert ids(exported(api(), since=moment.isoformat())) == [junior.slug, second.slug]
    assert ids(exported(api(), since="2031-01-15", mode="junior")) == [junior.slug]
    assert exported(api(), since="2031-01-16T00:00:00Z") == []


@pytest.mark.parametrize(
    "query", ["mode=chess", "since=1/2/2031", "since=2031-02-30", "since=0001-01-01T00:00%2B01:00"]
)
def test_a_bad_query_gets_a_json_error_even_if_only_ndjson_is_accepted(client, mia, query):
    reply = client.get(f"/api/v1/players/Mia/games.ndjson?{query}", HTTP_ACCEPT=export.NDJSON)
    assert (reply.status_code, reply.json()["code"]) == (400, f"bad_{query.split('=')[0]}")


def test_it_shares_the_limit_on_downloads(api, rate_limits, mia):
    caller = api(mia)
    for _ in range(19):
        assert exported(caller) == []
    assert caller.client.get("/players/Mia/games.csv").status_code == 200
    assert caller.error("get", "players/Mia/games.ndjson") == (429, "rate_limited")


def test_it_does_not_end_as_if_whole_when_a_guest_logs_in_meanwhile(api, wait, ada, mia):
    for _ in range(3):
        race(wait, open_room(ada), ada)
    reply = api().call("get", "players/Ada/games.ndjson")
    merge_guest(guest=ada, account=mia)
    with pytest.raises(User.DoesNotExist):
        lines_of(reply)


def test_a_game_that_has_been_sent_is_freed_without_a_collection(api, wait, mia):
    def held():
        return sum(type(each) is Participant for each in gc.get_objects())

    race(wait, open_room(mia), mia)
    gc.disable()
    try:
        before = held()
        assert len(exported(api())) == 1
        assert held() <= before
    finally:
        gc.enable()
