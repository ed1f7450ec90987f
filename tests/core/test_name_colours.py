"""People in one room have names of different colours, while there are enough."""

from collections import Counter

from accounts.models import User
from games.core.actions.games import end_game
from games.core.actions.seats import join_room, leave_room
from tests.support.pages import html
from tests.support.playing import claim, fresh, guest, open_room, say, start, view_of
from tests.tournaments.scheduling import play_round, schedule


def all_in_coral(count):
    people = [guest(f"Player {number}") for number in range(count)]
    User.objects.update(colour="coral")
    return people


def colours(room):
    return {line.person.id: line.person.colour for line in view_of(room).players}


def test_the_first_to_arrive_keeps_a_colour_and_the_others_borrow_one(db, wait):
    people = all_in_coral(8)
    shown = colours(open_room(*people))
    assert shown[people[0].pk] == "coral"
    assert len(set(shown.values())) == 8
    assert set(User.objects.values_list("colour", flat=True)) == {"coral"}


def test_a_crowd_shares_the_colours_evenly(db, wait):
    shown = colours(open_room(*all_in_coral(16)))
    assert set(Counter(shown.values()).values()) == {2}


def test_a_colour_lasts_through_a_game_and_is_the_same_in_the_log_and_the_chat(db, wait):
    first, second, third, late = all_in_coral(4)
    room = open_room(first, second, third)
    colour = colours(room)[third.pk]
    start(room)
    claim(room, third)
    say(room, third, "Hello")
    leave_room(code=room.code, by=second)
    join_room(code=room.code, by=late)
    view = view_of(room)
    assert colours(room)[third.pk] == view.log[0].finder.colour == view.chat[0].colour == colour


def names_and_colours(page):
    return {(name.text(), name.attributes["data-hue"]) for name in html(page).css("main .name")}


def in_the_room(room):
    return {(line.person.name, line.person.colour) for line in view_of(room).players}


def test_a_saved_game_and_its_chart_keep_the_colours_of_the_room(client, db, wait):
    first, second, third = all_in_coral(3)
    room = start(open_room(first, second, third))
    claim(room, third)
    end_game(code=room.code, by=first)
    page = client.get(fresh(room).game.get_absolute_url())
    assert names_and_colours(page) == in_the_room(room)
    drawn = {line.attributes["data-hue"] for line in html(page).css("main svg [data-hue]")}
    assert drawn == set(colours(room).values())


def test_a_tournaments_standings_have_the_colours_of_its_room(client, wait, mia):
    first, second, third = all_in_coral(3)
    tournament = schedule(mia, first, second, third)
    play_round(wait, tournament, {third: 2, second: 1, first: 0})
    rows = html(client.get(tournament.get_absolute_url())).css(".standings .name")
    shown = {(name.text(), name.attributes["data-hue"]) for name in rows}
    assert shown == in_the_room(tournament.room)
    assert len({colour for _, colour in shown}) == 3
