"""The pages that lead with teams, and what they keep from outsiders."""

import pytest

from games.clubs.actions.clubs import delete_club
from games.clubs.actions.pupils import remove_pupil
from games.core.actions.games import end_game
from games.core.actions.rooms import configure_room
from games.core.actions.seats import join_room, leave_room
from tests.support.clubs import gather, make_class
from tests.support.pages import html, text
from tests.support.playing import fresh, guest, race, see, start
from tests.support.racing import score, short_deck
from tests.support.teams import move_to_team, room_in_teams


def rows(response, selector):
    return [" ".join(node.text(separator=" ").split()) for node in html(response).css(selector)]


@pytest.fixture
def played(wait, ada, ben, cy):
    """Fire has 1 Set, and Wave has 3."""
    room = room_in_teams([ada], [ben, cy])
    race(wait, room, ada, cy, ben, cy)
    return fresh(room)


def test_the_ending_ranks_teams_with_their_players_best_first(client_of, played, ada):
    page = client_of(ada).get(played.get_absolute_url())
    assert text(page, "#results h2") == "Team Wave wins!"
    assert rows(page, "#results .team-card") == [
        "1 Wave Your team 3 Cy 2 Ben 1",
        "2 Fire Your team 1 Ada 1",
    ]


def test_a_races_ending_accounts_for_each_average(wait, client_of, ada, ben, cy):
    room = start(room_in_teams([ada], [ben, cy], format="race"), short_deck(2), only=True)
    join_room(code=room.code, by=(late := guest("Late")))
    score(room, cy)
    leave_room(code=room.code, by=cy)
    for player in (late, ada, ben):
        wait(seconds=1)
        score(room, player, 2)
    page = client_of(ada).get(room.get_absolute_url())
    assert "A player who clears the deck scores 2." in text(page, "#results header")
    assert rows(page, "#results .team-card li") == [
        "Late Came late, not counted Cleared in 0:01.0 2",
        "Ada Cleared in 0:02.0 2",
        "Ben Cleared in 0:03.0 2",
        "Cy Left 1",
    ]
    assert rows(page, "#results h3 b") == ["2", "1.50"]


def test_a_review_says_what_a_cleared_deck_counted_as(client_of, ada, ben):
    deck = [*short_deck(1), *short_deck(4)[3::3]]  # One Set, and three cards that aren't one.
    room = start(room_in_teams([ada], [ben], format="race"), deck, only=True)
    score(room, ada)
    end_game(code=room.code, by=ada)
    review = client_of(ada).get(fresh(room).game.get_absolute_url())
    assert rows(review, "#ranking tbody th") == ["1 Fire", "Ada Counts as 2", "2 Wave", "Ben"]


def test_a_browser_keeps_no_review_for_the_next_person(client_of, played, ada):
    assert "no-store" in client_of(ada).get(played.game.get_absolute_url())["Cache-Control"]


def test_the_big_screen_ranks_only_teams(client_of, played, ada, ben, cy):
    see(played, ada, ben, cy)
    screen = f"/rooms/{played.code}/screen/"
    assert text(client_of(ada).get(screen), ".outcome") == "Wave 3 1 Fire 1 2"
    assert rows(client_of(ada).get(screen), ".lineups section") == ["Fire Ada", "Wave Ben Cy"]
    score(start(played), ben)
    assert text(client_of(ada).get(screen), "#field") == "Wave 1 Fire 0"


def test_hidden_scores_show_on_neither_the_scoreboard_nor_the_big_screen(client_of, ada, ben):
    room = start(room_in_teams([ada], [ben], format="race", hides_scores=True))
    score(room, ben)
    assert rows(client_of(ben).get(room.get_absolute_url()), "#team-scores b") == ["?", "?"]
    screen = client_of(ben).get(f"/rooms/{room.code}/screen/")
    assert rows(screen, "#field li") == ["Fire ?", "Wave ?"]
    assert {li.attributes["data-percent"] for li in html(screen).css("#field li")} == {"0"}


def test_the_big_screen_says_who_got_there_first_or_why_nobody_won(wait, client_of, ada, ben):
    room = room_in_teams([ada], [ben])
    screen = f"/rooms/{room.code}/screen/"
    race(wait, room, ben, ada)
    assert rows(client_of(ada).get(screen), ".steps li") == ["Wave 1 Got there first 1", "Fire 1 2"]
    score(start(room), ben)
    end_game(code=room.code, by=ada)
    assert text(client_of(ada).get(screen), ".match-winner") == "Ended early"


def test_the_lobby_and_the_invitation_say_that_a_room_has_teams(client, ada, ben):
    room = room_in_teams([ada], [ben], visibility="public")
    see(room, ada, ben)
    assert "2 teams" in text(client.get("/"), "#rooms")
    assert "plays in teams" in text(client.get(room.get_absolute_url()), "main")


def test_the_history_and_the_review_lead_with_teams(client_of, played, ben):
    client = client_of(ben)
    [line] = rows(client.get(ben.get_absolute_url()), "#history tbody td:first-of-type")
    assert line == "Wave 1st of 2 Played in teams with Cy"
    review = client.get(played.game.get_absolute_url())
    assert rows(review, "#ranking tbody th") == ["1 Wave", "Cy", "Ben", "2 Fire", "Ada"]
    assert html(review).css_first(".chart svg").attributes["aria-label"] == "Wave 3, Fire 1"
    symbols = [each.attributes["href"] for each in html(review).css(".chart use")]
    assert sorted(symbols) == ["#icon-fire"] * 2 + ["#icon-wave"] * 2  # On the line and in the key.
    export = client.get(f"{ben.get_absolute_url()}games.csv")
    assert b"".join(export).decode().splitlines()[1].endswith(",teams,Ada")


def test_a_classs_teams_are_its_own_and_go_with_its_pupils(wait, client_of, mia, noor):
    school, *pupils = make_class(mia, "Zelda", "Yusuf")
    room = gather(school, *pupils)
    configure_room(code=room.code, by=mia, teams=2, format="shared")
    for team, pupil in enumerate(pupils, start=1):
        move_to_team(room, pupil, team)
    game = race(wait, room, pupils[0])
    at = room.get_absolute_url()
    paths = (at, f"{at}teams/", f"{at}screen/", f"/api/v1{at}", game.get_absolute_url())

    for path in (*paths, f"/api/v1/games/{game.slug}/"):
        assert "Zelda" in client_of(mia).get(path).text
        assert client_of(noor).get(path).status_code == 404
    assert text(client_of(mia).get(f"/clubs/{school.slug}/games/"), "#club-games td") == "Fire"

    remove_pupil(school, by=mia, pupil=pupils[0])
    for path in paths:
        assert "Zelda" not in client_of(mia).get(path).text
        assert "Yusuf" in client_of(mia).get(path).text

    delete_club(school, by=mia)
    for path in paths:
        assert "Yusuf" not in client_of(mia).get(path).text
