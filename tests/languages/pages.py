"""Every page that a player, a pupil or a teacher can see, in the states that have their own words.

Whatever people type here is in Greek, so any Latin word on these pages is the site's.
"""

from datetime import timedelta

from django.utils import timezone

from accounts.log_in.tokens import create_token
from games.clubs.actions.clubs import rename_club
from games.core.actions.computers import add_computer
from games.core.actions.games import end_game
from games.core.actions.practice import set_hand
from games.core.actions.rooms import configure_room, play_solo
from games.core.actions.seats import join_room, kick
from games.engine.formats import FORMATS
from games.learn.mathematics.activities import ACTIVITIES
from games.learn.training.actions import start_round
from games.learn.tutorial import STEPS
from games.moderation.actions.people import ban, mute
from games.moderation.actions.reports import block
from games.solo.actions import play_daily, take_up_challenge
from tests.homework.setting import homework_pages
from tests.learn.training import finish_a_round
from tests.support.clubs import gather, let_outsiders_watch, make_class, make_club
from tests.support.playing import (
    ADDRESS,
    claim,
    connected,
    fresh,
    guest,
    member,
    moderator,
    open_room,
    play_out,
    race,
    result_of,
    say,
    start,
)
from tests.support.racing import score, start_race
from tests.tournaments.pages import tournament_pages

# Django's own messages are complete in Russian, which has no Latin letters either.
PSEUDO = "ru"
OPEN_TO_ALL = [
    *("/", "/daily/", "/conduct/", "/privacy/", "/nowhere/", "/rooms/BCDFGHJK/", "/clubs/"),
    "/about/",
    *("/class/", "/tournaments/", "/accounts/login/", "/accounts/signup/", "/accounts/reset/"),
    *(f"/leaderboards/?kind={kind}" for kind in ("rating", "time", "sets")),
    *(
        f"/learn/{page}"
        for page in ("", "strategy/", "training/", "variants/", "verdict/?card=0000&card=1111")
    ),
    *(f"/learn/classroom/{page}" for page in ("", "projector/?seed=1", "worksheet/?seed=1")),
    *(f"/learn/strategy/{drill}/" for drill in ("set-or-not", "third-card")),
    "/learn/mathematics/",
    *(f"/learn/mathematics/{activity.slug}/" for activity in ACTIVITIES),
    *(f"/learn/tutorial/?step={step}" for step in range(1, len(STEPS) + 2)),
]


def every_page(wait):
    """Who asks, and for what. Each is yielded while the site is in the state that it shows."""
    yield from ((None, path) for path in OPEN_TO_ALL)
    host, rival, visitor = member("Άλφα"), member("Βήτα"), guest("Γάμμα")
    for scenes in (_rooms, _solo, _records, _clubs, _sanctions):
        yield from scenes(wait, host, rival, visitor)


def _room(room, *viewers):
    for viewer in viewers:
        yield viewer, room.get_absolute_url()
    yield viewers[0], f"/rooms/{room.code}/screen/"


def _rooms(wait, host, rival, visitor):
    room = open_room(host, visibility="public")
    yield from _room(room, host, visitor, None)
    join_room(code=room.code, by=rival)
    join_room(code=room.code, by=visitor, watch=True)
    message = say(room, rival, "γεια")
    for query in (f"person={rival.pk}", f"message={message.pk}", ""):
        yield host, f"/safety/menu/?room={room.code}&{query}"
    yield from _room(race(wait, room, host, rival, host).room, host, visitor)
    yield visitor, "/"
    yield host, f"/rooms/{room.code}/hands/"
    set_hand(code=room.code, by=host, name=rival.username, hand="hints")
    add_computer(code=room.code, by=host, level=2)
    for key, mode in zip(FORMATS, ("chain", "normal", "puzzle"), strict=True):
        options = {"format": key, "mode": mode, "has_lockout": True, "is_practice": key == "shared"}
        configure_room(code=room.code, by=host, **options)
        yield from _room(start(room), host, visitor, None)
        end_game(code=room.code, by=host)
        yield from _room(room, host)
        yield host, fresh(room).game.get_absolute_url()
    kick(code=room.code, by=host, name=visitor.username)
    yield visitor, room.get_absolute_url()
    yield from _room(race(wait, open_room(host, rival, format="together"), host, rival).room, host)
    yield from _room(start(open_room(host, rival, mode="memory", hides_scores=True)), host)
    room = start_race(host, rival)
    for player in (host, rival):
        wait(seconds=5)
        score(room, player, 3)
        yield from _room(room, host)
    yield host, fresh(room).game.get_absolute_url()


def _solo(wait, host, rival, visitor):
    def played(room, player, seconds):
        while connected(room).is_playing:
            wait(seconds=seconds)
            claim(room, player)
        return fresh(room).game

    for player, seconds in ((host, 5), (host, 4), (host, 6), (visitor, 5)):
        room = connected(play_solo(by=player, mode="junior", address=ADDRESS))
        yield player, room.get_absolute_url()
        game = played(room, player, seconds)
        yield player, room.get_absolute_url()
    challenge = result_of(game, visitor).challenge
    for player, seconds in ((host, 3), (rival, 9)):
        yield player, challenge.get_absolute_url()
        room = take_up_challenge(by=player, challenge=challenge, address=ADDRESS)
        played(room, player, seconds)
        yield from ((player, each.get_absolute_url()) for each in (room, challenge))
    for player in (host, visitor):
        room = play_daily(by=player, day=timezone.localdate(), address=ADDRESS)
        yield player, connected(room).get_absolute_url()
        played(room, player, 5)
        yield from ((player, path) for path in (room.get_absolute_url(), "/daily/"))
    room = connected(play_solo(by=rival, mode="normal", address=ADDRESS))
    claim(room, rival)
    end_game(code=room.code, by=rival)
    yield rival, room.get_absolute_url()


def _records(wait, host, rival, visitor):
    for _ in range(3):
        game = play_out(start(open_room(host)), host)
    create_token(by=host, label="ρομπότ")
    block(by=host, person=visitor)
    finish_a_round(host)
    paths = [game.get_absolute_url(), f"{game.get_absolute_url()}?move=3", "/", "/leaderboards/"]
    paths += ["/accounts/settings/", "/accounts/password/", "/learn/training/"]
    yield from ((host, path) for path in (*paths, "/leaderboards/?mode=junior&kind=time"))
    for viewer, player in ((host, host), (rival, host), (visitor, visitor)):
        yield viewer, player.get_absolute_url()
    yield visitor, "/accounts/settings/"
    start_round(by=host)
    yield host, "/learn/training/round/"


def _clubs(wait, host, rival, visitor):
    club, (school, *pupils) = make_club(host, rival, name="Λέσχη"), make_class(host, "Δ", "Ε")
    rename_club(school, by=host, name="Τάξη")
    configure_room(code=school.room.code, by=host, format="shared")
    race(wait, gather(school, *pupils), *pupils)
    race(wait, gather(club, host, rival), host)
    for each, person in ((club, rival), (school, pupils[0])):
        tabs = ("", "games/", "members/", "settings/", f"members/{person.pk}/")
        yield from ((host, f"/clubs/{each.slug}/{tab}") for tab in tabs)
        yield from _room(each.room, host, person)
    yield host, f"/clubs/{club.slug}/watch-link/"
    yield visitor, f"/watch/{let_outsiders_watch(club, host)}/"
    yield host, f"/clubs/{club.slug}/watch-link/"
    paths = [f"/clubs/{school.slug}/pupils/", f"/clubs/{school.slug}/pupils/add/", "/clubs/"]
    yield from ((host, path) for path in (*paths, "/"))
    yield from ((pupils[0], path) for path in ("/", "/accounts/settings/", "/clubs/"))
    for query in ("", f"?pupil={pupils[0].pk}"):
        yield host, f"/clubs/{school.slug}/pupils/remove/{query}"
    yield host, pupils[0].get_absolute_url()
    yield None, club.invite_path
    yield from ((viewer, path) for _, viewer, path in homework_pages(school, host, pupils[0]))
    yield from tournament_pages(wait, host, rival, club, _room)


def _sanctions(wait, host, rival, visitor):
    staff, day = moderator("Ζήτα"), timedelta(days=1)
    mute(rival, by=staff, reason="λόγος", length=day)
    yield rival, open_room(rival).get_absolute_url()
    for banned in (rival, visitor):
        ban(banned, by=staff, reason="λόγος", length=day)
        yield banned, "/"
