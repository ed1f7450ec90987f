"""Short ways to make clubs and classes."""

from accounts.models import User
from games.clubs.actions.clubs import create_club
from games.clubs.actions.members import (
    accept_teacher_invitation,
    find_invitation,
    invite_teacher,
    join_club,
)
from games.clubs.actions.pupils import add_pupils
from games.clubs.actions.watch_links import switch_watch_link
from games.core.actions.seats import join_room
from tests.support.playing import ADDRESS, fresh


def make_club(organiser, *members, name="Friday night"):
    club = create_club(by=organiser, name=name, kind="club")
    go_to_the_room(club, organiser)
    for member in members:
        join(club, member)
    return club


def go_to_the_room(club, organiser):
    club.room.seats.filter(user=organiser).update(is_online=True)


def join(club, user):
    join_club(find_invitation(club.invite_code, address=ADDRESS), by=user)


def let_outsiders_watch(club, organiser):
    """Returns the key in the watch link."""
    switch_watch_link(club, by=organiser, on=True)
    return fresh(club.room).watch_key


def make_class(teacher, *names):
    """Returns it, and each pupil with their code as an attribute."""
    club = create_club(by=teacher, name="Class 4B", kind="class")
    go_to_the_room(club, teacher)
    pupils = []
    for card in add_pupils(club, by=teacher, typed_names=names) if names else ():
        pupils.append(User.objects.get(memberships__club=club, username=card.name))
        pupils[-1].code = card.code
    return club, *pupils


def add_teacher(club, by, person):
    invite_teacher(club, by=by, person_id=person.pk)
    accept_teacher_invitation(club.slug, by=person)


def gather(club, *people):
    for person in people:
        join_room(code=club.room.code, by=person)
    return fresh(club.room)
