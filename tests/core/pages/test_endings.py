from django.utils import timezone

from games.core.actions.computers import add_computer
from games.core.actions.games import end_game
from games.core.actions.seats import ask_for_rematch
from games.solo.actions import play_daily
from tests.support.pages import html
from tests.support.playing import (
    ADDRESS,
    claim,
    connected,
    guest,
    open_room,
    race,
    refused,
    start,
    view_of,
)
from tests.support.racing import short_deck


def ending(client, room):
    return html(client.get(room.get_absolute_url())).css_first("#results")


def words(node):
    return " ".join(node.text(separator=" ").split())


def mood(node):
    return node.css_first("[data-mood]").attributes["data-mood"]


def test_a_solo_ending_has_the_margin_the_places_and_the_slowest_find(wait, client_of, mia, noor):
    race(wait, open_room(noor), noor, seconds=8)
    wait(days=1)
    race(wait, room := open_room(mia), mia, seconds=30)
    start(room, short_deck(3), only=True)
    for seconds in (2, 9, 1):
        wait(seconds=seconds)
        claim(room, mia)

    shown = ending(client_of(mia), room)

    assert mood(shown) == "record"
    assert "0:12.0 18.0 s faster than your old best, 0:30.0 Today 1st All time 2nd" in words(shown)
    assert words(shown.css_first(".finds figcaption")) == "Time to find each Set"
    assert words(shown.css_first(".finds .scale")) == "10 s 5 s 0 s"
    assert [bar.attributes["height"] for bar in shown.css(".finds rect")] == ["20", "90", "10"]
    assert shown.css_first(".finds a").attributes["href"].endswith("?move=2#review")
    assert shown.css_first("[data-shares]").attributes["data-shares"] == "Beat my 0:12.0"

    race(wait, room, mia, seconds=13.5)
    shown = ending(client_of(mia), room)
    assert not mood(shown)
    assert "1.5 s slower than your best, 0:12.0" in words(shown)
    assert "Today 1st All time 2nd Sets 1 These places are for your best times" in words(shown)


def test_a_guest_is_told_where_they_would_be(wait, client_of, ada, noor):
    race(wait, open_room(noor), noor, seconds=8)
    race(wait, room := open_room(ada), ada, seconds=9)
    assert "Today 2nd All time 2nd Sets 1 Sign up to take" in words(ending(client_of(ada), room))


def test_a_game_that_was_given_up_gets_no_fuss(wait, client_of, mia):
    end_game(code=(room := start(open_room(mia))).code, by=mia)
    shown = ending(client_of(mia), room)
    assert mood(shown) == "given-up"
    assert not shown.css(".huge, .confetti, [data-shares]")


def test_the_daily_ends_with_its_streak_and_the_text_to_share(wait, client_of, mia):
    room = connected(play_daily(by=mia, day=timezone.localdate(), address=ADDRESS))
    for _ in range(6):
        wait(seconds=5)
        claim(room, mia)
    shown = ending(client_of(mia), room)
    assert "Streak 1 day Place 1st" in words(shown)
    assert shown.css_first("[data-shares]").attributes["data-shares"].endswith("🟩" * 6 + " 0:30.0")


def test_a_group_gets_a_podium_and_each_their_place_and_rating(
    wait, client_of, mia, noor, ada, ben
):
    race(wait, room := open_room(mia, noor, ada, ben), noor, noor, mia)
    shown = ending(client_of(mia), room)
    assert [name.text() for name in shown.css(".podium .name")] == ["Noor", "Mia"]
    own = words(shown.css_first(f'.own-place[data-player="{mia.pk}"]'))
    assert own.startswith("You came 2nd of 4. Your rating went from 1200 to 11")


def test_a_podium_marks_the_names_that_are_too_long_for_a_phones_steps(wait, client_of, mia):
    long, spaced = guest("Bartholomew"), guest("Mary Jane Watson")
    race(wait, room := open_room(mia, long, spaced), mia, long, spaced)
    marked = ending(client_of(mia), room).css(".podium [data-long]")
    assert [name.text() for name in marked] == ["Bartholomew"]


def test_nobody_came_first_in_a_game_where_nothing_was_found(wait, client_of, ada, ben):
    end_game(code=(room := start(open_room(ada, ben))).code, by=ada)
    assert "You came" not in words(ending(client_of(ada), room))


def test_anyone_who_plays_can_ask_for_a_rematch_until_it_starts(wait, room, ada, ben):
    with refused("not_finished"):
        ask_for_rematch(code=room.code, by=ben)
    race(wait, room, ada)
    ask_for_rematch(code=room.code, by=ben)
    assert [person.name for person in view_of(room).rematch] == ["Ben"]
    race(wait, room, ada)
    assert view_of(room).rematch == ()


def test_a_computers_level_stays_in_the_results(wait, client_of, ada):
    add_computer(code=(room := open_room(ada)).code, by=ada, level=1)
    game = race(wait, room, ada)
    assert "Gentle computer" in words(ending(client_of(ada), room))
    for page in (game, ada):
        assert "Gentle computer" in client_of(ada).get(page.get_absolute_url()).text


def test_practice_promises_no_list_of_times(wait, client_of, mia):
    room = start(open_room(mia, is_practice=True))
    assert not html(client_of(mia).get(room.get_absolute_url())).css("#times *")


def test_the_setup_is_folded_while_a_public_room_waits(client_of, ada):
    room = open_room(ada, visibility="public")
    page = html(client_of(ada).get(room.get_absolute_url()))
    assert page.css("#meanwhile")
    assert not page.css("#setup-fold[open]")
