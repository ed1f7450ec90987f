"""The pages that `test_every_page.py` looks at, full of data and of the longest names.

To add a page, yield one more `Page` from a scene below. Every scene is played before the first
page is opened, so each state of a room needs a room of its own.
"""

from itertools import cycle

from django.utils import timezone

from accounts.log_in.tokens import create_token
from games.clubs.actions.clubs import rename_club
from games.core.actions.computers import add_computer
from games.core.actions.practice import set_hand
from games.core.actions.presence import catch_up
from games.core.actions.rooms import configure_room, play_solo
from games.core.actions.seats import join_room
from games.friends.friendships.actions import add_friend, dismiss_notice
from games.friends.recordings.actions import play_while_waiting
from games.learn.training.actions import start_round
from games.learn.tutorial import STEPS
from games.models import Challenge
from games.moderation.actions.reports import block
from games.solo.actions import play_daily, take_up_challenge
from tests.friends.befriending import befriend
from tests.homework.setting import homework_pages
from tests.learn.training import finish_a_round
from tests.records.solo_history import store_times
from tests.support.clubs import gather, let_outsiders_watch, make_class, make_club
from tests.support.playing import (
    ADDRESS,
    ONE_TWO_THREE,
    claim,
    connected,
    fresh,
    guest,
    member,
    open_room,
    race,
    result_of,
    say,
    start,
)
from tests.support.racing import score, start_race
from tests.support.teams import room_in_teams
from tests.tournaments.scheduling import play_round, schedule

MEMBERS = ("Maximiliana Featherstones", "Wolfeschlegelsteinhausens", "MOHAMMED WOODWARD-MOMBASA")
GUESTS = ("Bartholomew Montgomery II", "Guadalupe Hernández Muñoz", "Oluwadamilola Adeyemi-Obi")
PUPILS = ("Alexandria Papadopoulou B", "Christopher Vanderbilt Jr", "Annamariamagdalenarosalie")
TITLE = "Wednesday Afternoon Championship Society"

DRAWER = "#drawer-toggle"


class Page:
    """`path` is an address, or anything that has one. The page is looked at as it loads, and again
    after each step. A step is a selector to press, or a pair of a selector and what to type there.
    """

    def __init__(self, name, viewer, path, *steps):
        self.name, self.viewer, self.steps = name, viewer, steps
        self.path = path if isinstance(path, str) else path.get_absolute_url()


def opener(dialog):
    return f'[data-opens="{dialog}"]'


def big_screen(room):
    return f"/rooms/{room.code}/screen/"


def every_page(wait):
    """Tournaments and races come last, or their time would run out while another scene waited."""
    people = [*map(member, MEMBERS), *map(guest, GUESTS)]
    timeless = (_site, _lessons, _records, _solo, _sprints, _friends, _clubs, _rooms, _teams)
    for scene in (*timeless, _tournaments, _races, _team_race):
        yield from scene(wait, *people)


def _site(wait, host, rival, third, visitor, *others):
    create_token(by=host, label=TITLE)
    block(by=host, person=guest("Konstantinos Christoforou"))
    yield Page("a first visit", None, "/", opener("mode-dialog"), opener("site-menu"))
    yield Page("home", host, "/", opener("account-menu"), opener("preferences-dialog"))
    yield Page("a guest's home", visitor, "/", opener("name-dialog"))
    yield Page("settings", host, "/accounts/settings/")
    yield Page("password", host, "/accounts/password/")
    yield from (Page(each, None, f"/accounts/{each}/") for each in ("signup", "login", "reset"))
    yield from (Page(each, None, f"/{each}/") for each in ("about", "conduct", "privacy"))
    yield Page("no connection", None, "/offline/")
    yield Page("solo shortcut", None, "/play/")
    yield Page("not found", None, "/nowhere/")
    yield Page("not found, a room", None, "/rooms/NOPE/")


def _lessons(wait, host, *others):
    yield Page("learn", None, "/learn/")
    yield Page("classroom boards", None, "/learn/classroom/")
    yield Page("the projector", None, "/learn/classroom/projector/?sets=6&seed=1", "#show-set")
    yield Page("a worksheet", None, "/learn/classroom/worksheet/?sets=6&seed=1")
    yield Page("one device", None, "/local/", "[name=count][value='4']", "#setup summary")
    yield Page("one device, a game", None, "/local/?mode=junior&players=4", "#pause")
    yield Page("modes", None, "/learn/variants/")
    yield Page("drills", None, "/learn/strategy/", *["#answer-yes"] * 2, *["#option-1"] * 2)
    yield Page("mathematics", None, "/learn/mathematics/")
    yield Page("mathematics, counting", None, "/learn/mathematics/counting/")
    yield Page("mathematics, digits", None, "/learn/mathematics/digits/", "#show")
    yield Page("mathematics, plane", None, "/learn/mathematics/plane/", "#show")
    yield Page("mathematics, chance", None, "/learn/mathematics/chance/")
    yield Page("mathematics, collection", None, "/learn/mathematics/collection/")
    yield Page("mathematics, last card", None, "/learn/mathematics/last-card/")
    yield Page("training", None, "/learn/training/")
    finish_a_round(host)
    finish_a_round(host)
    yield Page("training, results", host, "/learn/training/")
    start_round(by=host)
    yield Page("training, a round", host, "/learn/training/round/")
    for step in (len(STEPS), len(STEPS) + 1):
        yield Page(f"tutorial {step}", None, f"/learn/tutorial/?step={step}")


def _played(wait, room, *players, seconds=5):
    turns = cycle(players)
    connected(room)
    while fresh(room).is_playing:
        wait(seconds=seconds)
        claim(room, next(turns))
    return fresh(room).game


def _records(wait, host, rival, third, *guests):
    room = open_room(host, rival, third, visibility="public")
    race(wait, room, rival, rival, host)
    game = _played(wait, start(room), host, rival, host, third)
    yield Page("a rated game's ending", host, room)
    yield Page("review", host, game)
    yield Page("my profile and history", host, host)
    yield Page("a rival's profile", host, rival)
    store_times(third, [None if n % 30 < 2 else 600_000 + 7919 * n % 90_000 for n in range(110)])
    yield Page("a long run of solo times", host, third)
    for kind in ("rating", "time", "average", "sets"):
        mode = "junior" if kind == "time" else "normal"
        yield Page(f"leaderboard by {kind}", host, f"/leaderboards/?kind={kind}&mode={mode}")


def _solo(wait, host, rival, third, visitor, *others):
    for seconds in (20, 8):
        room = play_solo(by=host, mode="junior", address=ADDRESS)
        game = _played(wait, room, host, seconds=seconds)
    yield Page("a personal best", host, room)
    challenge = result_of(game, host).challenge
    room = take_up_challenge(by=rival, challenge=challenge, address=ADDRESS)
    _played(wait, room, rival)
    yield Page("a challenge's ending", rival, room)
    yield Page("a challenge", visitor, challenge)
    room = connected(take_up_challenge(by=third, challenge=challenge, address=ADDRESS))
    claim(room, third)
    yield Page("a solo game", third, room, opener("rule-dialog"), opener("keys-dialog"))
    room = play_while_waiting(by=visitor, mode="junior", address=ADDRESS)
    _played(wait, room, visitor)
    yield Page("the ending of a race against a recording", visitor, room)
    yield Page("finding an opponent", visitor, "/queue/")
    for player in (rival, host):
        room = play_daily(by=player, day=timezone.localdate(), address=ADDRESS)
        _played(wait, room, player)
    yield Page("the daily's ending", host, room)
    yield Page("the daily, solved", host, "/daily/")
    room = connected(play_daily(by=visitor, day=timezone.localdate(), address=ADDRESS))
    claim(room, visitor)
    yield Page("the daily, under way", visitor, room)
    yield Page("the daily", None, "/daily/")


def _friends(wait, host, rival, third, *guests):
    """They have accounts of their own, so that their notices cover no other page."""
    me, asker, asked = (member(f"{name[:-1]}z") for name in MEMBERS)
    yield Page("friends, for a visitor", None, "/friends/")
    befriend(me, rival)
    add_friend(by=asker, person=me)
    add_friend(by=me, person=asked)
    for person in (rival, asker):
        dismiss_notice(by=me, person=person)
    yield Page("friends", me, "/friends/", f"#friend-menu-{rival.pk}")
    yield Page("home, with friends", me, "/")
    yield Page("the profile of someone who has asked", me, asker)
    yield Page("a friend request's notice", asked, "/friends/")


def _clubs(wait, host, rival, third, *guests):
    club = make_club(host, rival, third, name=TITLE)
    race(wait, gather(club, host, rival, third), host, rival, host)
    yield Page("my clubs", host, "/clubs/")
    yield Page("a club's invitation", None, club.invite_path)
    yield Page("a club's watch link, off", host, f"/clubs/{club.slug}/watch-link/")
    yield Page("a club, to outsiders", None, f"/watch/{let_outsiders_watch(club, host)}/")
    for tab in ("", "games/", "watch-link/", "members/", f"members/{rival.pk}/"):
        yield Page(f"club/{tab}", host, f"/clubs/{club.slug}/{tab}")

    school, *pupils, _absent = make_class(host, *PUPILS, "Ada")
    rename_club(school, by=host, name=TITLE)
    configure_room(code=school.room.code, by=host, format="shared")
    race(wait, gather(school, *pupils), *pupils)
    for pupil, hand in zip(pupils, ("quick_hints", "long_rest"), strict=False):
        set_hand(code=school.room.code, by=host, name=pupil.username, hand=hand)
    at = f"/clubs/{school.slug}/"
    for tab in ("", "members/", f"members/{pupils[0].pk}/", "pupils/", "settings/"):
        yield Page(f"class/{tab}", host, at + tab)
    pasted = "\n".join(f"{name[:-1]}x\t4B" for name in PUPILS)
    yield Page("adding pupils", host, f"{at}pupils/add/", ("#pupil-list", pasted))
    yield Page("log-in cards", host, f"{at}pupils/cards/", "#club-page .primary")
    yield Page("removing pupils", host, f"{at}pupils/remove/")
    yield Page("removing pupils, to confirm", host, f"{at}pupils/remove/?pupil={pupils[0].pk}")
    yield Page("a pupil's log-in", None, "/class/")
    yield Page("a pupil's home", pupils[0], "/")
    yield Page("a class's room", pupils[0], school.room)
    yield from (Page(*view) for view in homework_pages(school, host, pupils[1]))


def _rooms(wait, host, rival, third, visitor, *others):
    yield Page("a new room", host, open_room(host))
    room = open_room(host, rival, third, visitor, visibility="public", name=TITLE)
    add_computer(code=room.code, by=host, level=2)
    join_room(code=room.code, by=others[0], watch=True)
    say(room, rival, "Good luck, everyone!")
    set_hand(code=room.code, by=host, name=rival.username, hand="quick_hints")
    dialogs = ("#show-hands", "#show-seats", opener("room-dialog"), f"#person-{rival.pk}")
    yield Page("a full room", host, room, *dialogs)
    yield Page("a room's invitation", None, room)
    yield Page("the big screen, waiting", host, big_screen(room))

    room = open_room(host, rival, third, mode="4set-junior-chain")
    for player, hand in ((host, "long_rest"), (rival, "hints"), (third, "long_rest")):
        set_hand(code=room.code, by=host, name=player.username, hand=hand)
    claim(start(room), rival)
    yield Page("a game with handicaps", host, room, DRAWER)

    room = start(open_room(host, rival, third, visitor, *others, visibility="public"))
    for player in (host, rival, third, visitor):
        claim(room, player)
    say(room, rival, "So close!")
    yield Page("a game for six", host, room, DRAWER)
    yield Page("the big screen, in a game", host, big_screen(room))

    room = open_room(host, rival, third, visitor)
    race(wait, room, rival, rival, rival, host, host, third)
    yield Page("a podium", host, room)
    yield Page("the big screen's podium", host, big_screen(room))
    room = open_room(host, rival, first_to=2)
    race(wait, room, rival)
    yield Page("a game in a match", host, start(room, ONE_TWO_THREE, only=True))
    claim(room, rival)
    yield Page("a match's winner", host, room)
    yield Page("the big screen, after a match", host, big_screen(room))
    room = open_room(host, rival, third, format="together", is_practice=True)
    claim(start(room), rival)
    yield Page("playing together, with hints", host, room)
    room = open_room(host, rival, format="together")
    race(wait, room, host, rival)
    yield Page("an ending together", host, room)


def _tournaments(wait, host, rival, third, *guests):
    plan = {"name": TITLE, "visibility": "public"}
    over = schedule(host, host, rival, third, rounds=1, **plan)
    play_round(wait, over, {rival: 3, host: 2, third: 1})
    yield Page("a tournament's result", host, over)
    running = schedule(host, host, rival, third, **plan)
    play_round(wait, running, {rival: 2, host: 1})
    yield Page("a tournament between rounds", host, running.room)
    yield Page("a tournament's big screen", host, big_screen(running.room))
    yield Page("a tournament to come", host, schedule(host, rival, **plan))
    yield Page("tournaments", host, "/tournaments/")
    yield Page("a new tournament", host, "/tournaments/new/")


def _sprinted(wait, room, player, sets):
    for _ in range(sets):
        wait(seconds=5)
        score(room, player)
    wait(seconds=60)
    catch_up(code=room.code)
    return fresh(room)


def _sprints(wait, host, rival, third, visitor, *others):
    for sets in (1, 2):
        room = _sprinted(wait, start_race(host, time_limit=60), host, sets)
    yield Page("a sprint's ending", host, room)
    challenge = result_of(room.game, host).challenge
    room = connected(take_up_challenge(by=rival, challenge=challenge, address=ADDRESS))
    yield Page("a sprint challenge's ending", rival, _sprinted(wait, room, rival, 1))
    yield Page("a sprint's challenge", visitor, challenge)
    yield Page("leaderboard of sprints", host, "/leaderboards/?kind=sprint")


def _races(wait, host, rival, third, visitor, *others):
    room = start_race(host, rival, third, visitor)
    for player in (rival, host, third, visitor):
        wait(seconds=1)
        score(room, player, 3)
    yield Page("a race's ending", host, room)
    yield Page("a sprint", host, start_race(host, time_limit=60))
    challenge = Challenge.objects.filter(result__participant__game__format="race").latest("pk")
    room = connected(take_up_challenge(by=third, challenge=challenge, address=ADDRESS))
    yield Page("a sprint against a rival", third, room)
    yield Page("a race of three", host, start_race(host, rival, third))
    room = start_race(host, rival, third, visitor)
    score(room, rival, 3)
    score(room, host)
    yield Page("a race", host, room, DRAWER)
    yield Page("the big screen, in a race", host, big_screen(room))


def _teams(wait, host, rival, third, visitor, *others):
    room = room_in_teams([host, rival], [third, visitor], [others[0]], [others[1]])
    game = race(wait, room, third, host, rival, visitor)
    yield Page("an ending in teams", host, room, "#show-teams")
    yield Page("the big screen, after teams", host, big_screen(room), "#show-results")
    yield Page("review, in teams", host, game)


def _team_race(wait, host, rival, *others):
    room = start(room_in_teams([host, rival], *([each] for each in others), format="race"))
    score(room, rival, 3)
    yield Page("a race in teams", host, room, DRAWER)
    yield Page("the big screen, in a race in teams", host, big_screen(room))
