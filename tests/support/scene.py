"""One of everything, and a person of every kind, for tests that try every route.

The scene is a public room with a practice game under way. Its host also organises a club, a class
and a tournament.
"""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from accounts.models import FilteredWord
from games.core.actions.rooms import configure_room
from games.core.actions.seats import join_room
from games.friends.invitations.actions import invite
from games.moderation.actions.people import ban, mute
from games.moderation.actions.reports import report
from tests.friends.befriending import befriend
from tests.homework.setting import assign
from tests.support import clubs, playing
from tests.support.permissions import SEATED
from tests.support.playing import ONE_TWO_THREE, guest, member
from tests.tournaments.scheduling import schedule


@pytest.fixture
def scene(wait, db, provider):
    people = {name: member(name) for name in (*SEATED, "banned", "target")}
    people |= {
        "visitor": None,
        "guest": guest("guest"),
        "moderator": playing.moderator("moderator"),
    }
    people["superuser"] = root = member("superuser", is_staff=True, is_superuser=True)
    host, target = people["host"], people.pop("target")
    seated = [target, *(people[name] for name in ("player", "muted", "banned"))]
    finished = playing.race(wait, playing.open_room(target, people["player"]), people["player"])
    solo_game = playing.race(wait, solo := playing.open_room(host), host)
    playing.start(solo)
    join_room(code=solo.code, by=people["spectator"], watch=True)
    memory = playing.start(playing.open_room(host, *seated, mode="memory"))
    waiting = playing.open_room(host, *seated, people["spectator"], teams=2)
    race = playing.start(playing.open_room(host, *seated, format="race", is_casual=True))
    join_room(code=race.code, by=people["spectator"], watch=True)
    room = playing.open_room(host, *seated, visibility="public")
    configure_room(code=room.code, by=host, is_practice=True)
    playing.start(room, ONE_TWO_THREE)
    join_room(code=room.code, by=people["spectator"], watch=True)
    mute(people["muted"], by=root, reason="x", length=timedelta(days=1))
    ban(people["banned"], by=root, reason="x", length=None)
    message = playing.say(room, target, "hello")
    club = clubs.make_club(host, people["player"], target)
    school, people["pupil"] = clubs.make_class(host, "pupil")
    tournament = schedule(host)
    befriend(host, target)
    values = {
        "club": club.slug,
        "Club": club.pk,
        "club_room": club.room.code,
        "club_report": report(by=target, subject=club, reason="x").pk,
        "watch_key": clubs.let_outsiders_watch(club, host),
        "invite": club.invite_code,
        "class": school.slug,
        "class_room": school.room.code,
        "pupil": people["pupil"].pk,
        "pupil_code": people["pupil"].code,
        "task": assign(school, host, "daily").pk,
        "today": school.today,
        "tournament": tournament.slug,
        "Tournament": tournament.pk,
        "code": room.code,
        "invitation": invite(code=playing.open_room(target).code, by=target, name="host").pk,
        "waiting": waiting.code,
        "memory": memory.code,
        "race": race.code,
        "slug": finished.slug,
        "over": finished.room.code,
        "solo": solo.code,
        "solo_game": solo_game.slug,
        "challenge": playing.result_of(solo_game, host).challenge.slug,
        "uid": urlsafe_base64_encode(str(target.pk).encode()),
        "token": default_token_generator.make_token(target),
        **dict.fromkeys(["target", "User"], target.pk),
        **dict.fromkeys(["message", "Message"], message.pk),
        "Room": room.pk,
        "Seat": room.seats.get(user=target).pk,
        "Result": playing.result_of(finished, target).pk,
        "Report": report(by=host, subject=message, reason="x").pk,
        "FilteredWord": FilteredWord.objects.create(word="turnip").pk,
        "RetiredName": target.retired_names.create(name="Turnip").pk,
        "AuditEntry": people["muted"].audit_entries.get().pk,
    }
    sessions = {user: session_of(user) for user in people.values() if user}
    return SimpleNamespace(people=people, values=values, sessions=sessions)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key
