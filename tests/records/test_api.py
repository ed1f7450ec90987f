from io import StringIO

from django.core.management import call_command

from accounts.log_in.tokens import create_token
from games.engine import MODES, deal
from games.models import RatingChange, Standing
from tests.support.playing import ONE_TWO_THREE, open_room, race, start


def test_a_finished_game_replays_from_its_record(wait, api, mia, noor):
    slug = race(wait, open_room(mia, noor), noor, mia, noor).slug
    game = api().ok("get", f"games/{slug}/")
    table = deal(MODES[game["mode"]], game["deck"])
    for move in game["moves"]:
        table = table.claim(move["cards"])
    assert table.is_over
    assert [(move["player"], move["ms"]) for move in game["moves"]][:2] == [
        ("Noor", 5000),
        ("Mia", 10000),
    ]
    assert [(player["name"], player["score"]) for player in game["players"]] == [
        ("Noor", 2),
        ("Mia", 1),
    ]


def test_statistics_and_leaderboards(wait, api, mia):
    slug = race(wait, open_room(mia), mia, mia).slug
    [normal] = api().ok("get", "players/mia/")["statistics"]
    assert (normal["games"], normal["sets"], normal["best_ms"], normal["rating"]) == (
        1,
        2,
        10000,
        None,
    )
    assert api().ok("get", "leaderboards/?mode=normal&kind=time&period=day") == {
        "results": [
            {
                "rank": 1,
                "name": "Mia",
                "value": 10000,
                "finish_ms": None,
                "is_provisional": False,
                "game": slug,
            }
        ],
        "next": None,
    }
    assert api().error("get", "leaderboards/?kind=luck") == (400, "bad_kind")
    assert api().error("get", "players/%00/") == (404, "no_such_player")
    assert api().error("get", "games/%00/") == (404, "no_such_game")


def test_a_game_played_through_a_token_is_marked_and_never_ranked(api, mia, noor):
    room = start(open_room(mia, noor), ONE_TWO_THREE, only=True)
    program = api()
    program.client.credentials(HTTP_AUTHORIZATION=f"Bearer {create_token(by=mia, label='bot')}")
    program.ok("post", f"rooms/{room.code}/claims/", cards=ONE_TWO_THREE)
    assert program.ok("get", "players/Mia/games/")["results"][0]["help"] == "program"
    assert not RatingChange.objects.exists()
    assert not Standing.objects.exists()


def test_play_with_a_session_is_ranked(wait, api, mia):
    room = start(open_room(mia), ONE_TWO_THREE, only=True)
    wait(seconds=5)
    api(mia).ok("post", f"rooms/{room.code}/claims/", cards=ONE_TWO_THREE)
    assert api().ok("get", "leaderboards/?kind=sets")["results"][0]["name"] == "Mia"


def test_the_schema_is_valid_and_complete(api):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=StringIO())
    paths = api().call("get", "schema/?format=json").json()["paths"]
    assert {"/api/v1/rooms/{code}/claims/", "/api/v1/leaderboards/"} <= paths.keys()
