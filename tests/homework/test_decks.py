"""One deck for the whole class, which nobody may study before they have finished it."""

from games.core.actions.games import end_game, restart_game, start_game
from games.homework.actions import withdraw_task
from games.solo.actions import make_challenge, try_deck
from tests.homework.setting import assign, begin, do
from tests.support.api import Api, lines_of
from tests.support.playing import ADDRESS, claim, connected, fresh, play_out, refused


def test_everyone_gets_the_same_cards_on_every_try(classroom, mia):
    school, ada, ben = classroom
    task = assign(school, mia, "deck", mode="junior")
    room = begin(task, ada)
    assert begin(task, ada) == room
    restart_game(code=room.code, by=ada)
    assert fresh(room).game.deck == begin(task, ben).game.deck
    assert begin(assign(school, mia, "deck", mode="junior"), ben).game.deck != task.deck


def test_a_pupil_cannot_see_the_deck_before_finishing_it(classroom, mia, client):
    school, ada, ben = classroom
    task = assign(school, mia, "deck", mode="junior")
    adas = do(task, ada)
    claim(room := begin(task, ben), ben)
    assert Api(ben).error("post", f"rooms/{adas.room.code}/join/")[0] == 404
    end_game(code=room.code, by=ben)
    client.force_login(ben)
    for game in (adas, room.game):
        assert Api(ben).error("get", f"games/{game.slug}/") == (403, "spoiler")
        assert client.get(game.get_absolute_url()).status_code == 403
    do(task, ben)
    assert Api(ben).ok("get", f"games/{adas.slug}/")["deck"] == list(task.deck)


def test_a_classmate_cannot_show_the_deck_by_dealing_it_as_chosen_cards(classroom, mia):
    school, ada, ben = classroom
    task = assign(school, mia, "deck", mode="junior")
    room = do(task, ada).room
    start_game(code=room.code, by=ada, deck=list(task.deck))
    at = f"games/{play_out(room, ada).slug}/"
    assert Api(ben).error("get", at) == (403, "spoiler")
    assert Api(ada).ok("get", at)["deck"] == list(task.deck)


def test_a_teachers_own_try_gives_nothing_away_until_the_task_is_withdrawn(classroom, mia):
    school, ada, ben = classroom
    task = assign(school, mia, "deck", mode="junior")
    game = play_out(connected(try_deck(by=mia, game=do(task, ada), address=ADDRESS)), mia)
    for viewer in (ben, None):
        assert Api(viewer).error("get", f"games/{game.slug}/") == (403, "spoiler")
    assert lines_of(Api(ben).call("get", f"players/{mia.username}/games.ndjson")) == []
    with refused("no_challenge"):
        make_challenge(by=mia, game=game)
    withdraw_task(task, by=mia)
    assert Api(ben).ok("get", f"games/{game.slug}/")["deck"] == list(task.deck)
