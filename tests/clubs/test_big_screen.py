"""A class's big screen names its leaders, and shows no child as last."""

import pytest

from games.core.actions.games import end_game
from games.core.actions.rooms import configure_room
from tests.support.clubs import gather, make_class
from tests.support.pages import html, text
from tests.support.playing import open_room, see, start
from tests.support.racing import score
from tests.tournaments.scheduling import play_round, schedule


def names(page, part):
    return [node.text() for node in html(page).css(f"{part} .name")]


@pytest.mark.parametrize(
    ("pupils", "leaders"), [("AB", "B"), ("ABC", "CB"), ("ABCDEFGHIJKL", "LKJIH")]
)
def test_only_the_leaders_are_named_during_a_race_and_after_it(
    client_of, wait, mia, pupils, leaders
):
    club, *racers = make_class(mia, *pupils)
    room, teacher = start(gather(club, *racers)), client_of(mia)
    path = f"/rooms/{room.code}/screen/"
    assert text(teacher.get(path), "#field") == "Who will find the first Set?"
    for racer in reversed(racers):
        wait(seconds=1)
        score(room, racer)
    page = teacher.get(path)
    assert names(page, "#field") == [*leaders]
    assert text(page, "#field .note") == f"The class has found {len(pupils)} Sets"

    end_game(code=room.code, by=mia)
    page = teacher.get(path)
    assert names(page, ".outcome") == [*leaders]
    assert names(page, ".arrivals") == [*pupils]


def test_only_the_leaders_of_a_class_tournament_are_named(client_of, wait, mia):
    club, ada, ben, cy = make_class(mia, "Ada", "Ben", "Cy")
    tournament = schedule(mia, ada, ben, cy, club=club, rounds=1)
    teacher, path = client_of(mia), f"/rooms/{tournament.room.code}/screen/"
    teacher.post(path)
    play_round(wait, tournament, {ada: 3, ben: 2, cy: 1})
    assert names(teacher.get(path), ".outcome") == ["Ada", "Ben"]


def test_a_game_together_names_those_online_and_counts_the_cards(client_of, wait, mia):
    club, ada, ben = make_class(mia, "Ada", "Ben")
    configure_room(code=club.room.code, by=mia, format="together")
    room = start(gather(club, ada, ben))
    wait(seconds=45)
    see(room, mia, ada)
    page = client_of(mia).get(f"/rooms/{room.code}/screen/")
    assert "Ada" in names(page, "#field")
    assert "Ben" not in names(page, "#field")
    assert text(page, ".remaining") == "69 cards left"


def test_a_race_counts_each_players_cards(client, mia, ada):
    room = start(open_room(mia, ada, format="race"))
    score(room, ada)
    counts = html(client.get(f"/rooms/{room.code}/screen/")).css(".racing small")
    assert [count.text() for count in counts] == ["66 cards left", "69 cards left"]


def test_results_leave_out_someone_offline_unless_they_scored(client, wait, mia, ada, ben):
    room = start(open_room(mia, ada, ben, format="race", is_casual=True))
    score(room, ada)
    for _ in range(3):
        wait(seconds=15)
        see(room, mia)
    end_game(code=room.code, by=mia)
    assert names(client.get(f"/rooms/{room.code}/screen/"), ".outcome") == ["Ada", "Mia"]
