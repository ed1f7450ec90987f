"""What becomes of each kind of row that points at a user. A new relation fails here until it has
a rule for a guest's merge, for an account's deletion, and for the data download.
"""

from datetime import timedelta
from typing import NamedTuple

import pytest
from django.contrib.admin.models import ADDITION
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.actions import delete_account, merge_guest
from accounts.log_in.tokens import create_token
from accounts.models import User
from accounts.personal_data import personal_data
from games.clubs.actions.members import invite_teacher
from games.friends.invitations.actions import invite
from games.friends.queue.actions import enter_queue
from games.learn.training.actions import start_round
from games.moderation.actions.people import lift_mute, reset_name, set_moderator
from games.moderation.actions.reports import block, report
from games.solo.actions import play_daily
from tests.friends.befriending import befriend
from tests.homework.setting import assign
from tests.support.clubs import gather, join, make_class, make_club
from tests.support.playing import ADDRESS, connected, member, open_room, play_out, race, say
from tests.tournaments.scheduling import schedule

FOLLOWS, NO_GUEST_HAS_ONE = "the account gets it", "no guest has one"
GOES, STAYS = "it goes, or passes to someone else", "it stays, with a name that means nothing"
# The site's own to-do list, which a worker clears within moments.
PASSING = "it is about to go by itself"


class LeftOut(NamedTuple):
    because: str


# Relation: (on a merge, on a deletion, its key in the download).
RULES = {
    "User_groups.user": (NO_GUEST_HAS_ONE, GOES, "is_moderator"),
    "User_user_permissions.user": (NO_GUEST_HAS_ONE, GOES, "is_moderator"),
    "LogEntry.user": (NO_GUEST_HAS_ONE, STAYS, LeftOut("the admin has no form that writes one")),
    "Identity.user": (NO_GUEST_HAS_ONE, GOES, "identities"),
    "ApiToken.user": (NO_GUEST_HAS_ONE, GOES, "tokens"),
    "Block.blocker": (FOLLOWS, GOES, "blocked"),
    "Block.blocked": (FOLLOWS, GOES, LeftOut("it would say who has blocked them")),
    "AddressBan.user": (FOLLOWS, GOES, "address_bans"),
    "RetiredName.user": (FOLLOWS, STAYS, "reset_names"),
    "Room.owner": (FOLLOWS, GOES, "rooms_owned"),
    "Room.host": (FOLLOWS, GOES, "rooms"),
    "Seat.user": (FOLLOWS, GOES, "rooms"),
    "Message.author": (FOLLOWS, GOES, "messages"),
    "Participant.user": (FOLLOWS, STAYS, "games"),
    "FirstTry.user": (FOLLOWS, GOES, "challenges"),
    "Restart.user": (FOLLOWS, GOES, "restarts"),
    "SkippedDay.user": (FOLLOWS, GOES, "days_skipped_by_travel"),
    "DailyResult.user": (FOLLOWS, GOES, "daily_puzzles"),
    "DailyStreak.user": (FOLLOWS, GOES, "daily_streak"),
    "TrainingRound.user": (FOLLOWS, GOES, "training"),
    "Statistics.user": (FOLLOWS, GOES, "statistics"),
    "Standing.user": (NO_GUEST_HAS_ONE, GOES, "leaderboards"),
    "RatingChange.user": (NO_GUEST_HAS_ONE, GOES, "rating_changes"),
    "PendingRebuild.user": (PASSING, PASSING, LeftOut("it holds only a time")),
    "Membership.user": (FOLLOWS, GOES, "clubs"),
    "ClubStanding.user": (FOLLOWS, GOES, "club_standings"),
    "PupilWeek.user": (NO_GUEST_HAS_ONE, GOES, "weeks"),
    "TutorialStep.user": (NO_GUEST_HAS_ONE, GOES, "tutorial_steps"),
    "TeacherInvitation.user": (NO_GUEST_HAS_ONE, GOES, "invitations_received"),
    "TeacherInvitation.invited_by": (NO_GUEST_HAS_ONE, GOES, "invitations_sent"),
    "Invitation.sender": (FOLLOWS, GOES, "room_invitations_sent"),
    "Invitation.recipient": (FOLLOWS, GOES, "room_invitations_received"),
    "Tournament.organiser": (NO_GUEST_HAS_ONE, STAYS, "tournaments_organised"),
    "Friendship.user": (NO_GUEST_HAS_ONE, GOES, "friends"),
    "Friendship.other": (NO_GUEST_HAS_ONE, GOES, "friends"),
    "QueueEntry.user": (FOLLOWS, GOES, LeftOut("it lasts only while they look for an opponent")),
    "Report.reporter": (FOLLOWS, STAYS, "reports_made"),
    "Report.person": (FOLLOWS, STAYS, LeftOut("it would give the reporter away")),
    "AuditEntry.person": (FOLLOWS, STAYS, "rulings"),
    "AuditEntry.account": (NO_GUEST_HAS_ONE, STAYS, "rulings_made"),
}
RELATIONS = {
    f"{each.related_model.__name__}.{each.field.name}": each
    for each in User._meta.get_fields(include_hidden=True)
    if each.auto_created and not each.concrete
}


def ruled(column, *rules):
    return {name for name, row in RULES.items() if row[column] in rules}


def pointing_at(user_id):
    return {
        name
        for name, each in RELATIONS.items()
        if each.related_model.objects.filter(**{each.field.name: user_id}).exists()
    } - ruled(0, PASSING)


@pytest.fixture
def do_everything(wait, committing, noor, omar, val):
    """Gives someone a row of each kind that they can have."""

    def as_anyone(user):
        race(wait, open_room(user), user)
        play_out(connected(play_daily(by=user, address=ADDRESS)), user)
        join(club := make_club(noor), user)
        race(wait, room := gather(club, noor, user), user, noor)
        report(by=noor, subject=say(room, user, "Hello"), reason="Rude")
        report(by=user, subject=noor, reason="Rude")
        invite(code=open_room(user).code, by=user, name=noor.username)
        invite(code=open_room(noor).code, by=noor, name=user.username)
        block(by=user, person=omar)
        block(by=omar, person=user)
        reset_name(user, by=val)
        enter_queue(by=user, mode="normal")
        start_round(by=user)
        user.restarts.create(mode="normal", is_worst_time=False)
        user.skipped_days.create(day=user.today - timedelta(days=1))
        user.address_bans.create(address="192.0.2.1", until=timezone.now() + timedelta(days=1))

    def as_an_account(user):
        create_token(by=user, label="Robot")
        user.identities.create(issuer="https://school.example", subject="1")
        invite_teacher(make_class(user)[0], by=user, person_id=noor.pk)
        invite_teacher(make_class(noor)[0], by=noor, person_id=user.pk)
        schedule(user)
        befriend(user, member("Lena"))
        user.weeks.create(since=timezone.now().date())
        task = assign(make_class(noor)[0], noor, "tutorial")
        user.tutorial_steps.create(task=task, number=1, solved_at=timezone.now())
        set_moderator(user, by=member("Root", is_staff=True, is_superuser=True), is_moderator=True)
        lift_mute(omar, by=User.objects.get(pk=user.pk))
        user.user_permissions.add(Permission.objects.first())
        user.logentry_set.create(object_repr="Something", action_flag=ADDITION)

    def do(user):
        with committing():
            as_anyone(user)
        if user.is_registered:
            as_an_account(user)

    return do


def test_every_relation_has_its_rules():
    assert RELATIONS.keys() == RULES.keys()


def test_what_a_guest_has_follows_them_into_an_account(do_everything, committing, ada, mia):
    do_everything(ada)
    assert pointing_at(guest_id := ada.pk) == ruled(0, FOLLOWS)
    with committing():
        merge_guest(guest=ada, account=mia)
    assert ruled(0, FOLLOWS) - pointing_at(mia.pk) == set()
    assert pointing_at(guest_id) == set()


def test_a_deleted_account_leaves_only_what_others_need(do_everything, committing, mia):
    do_everything(mia)
    assert pointing_at(mia.pk) == ruled(1, GOES, STAYS)
    with committing():
        delete_account(by=mia)
    assert pointing_at(mia.pk) == ruled(1, STAYS)


def test_the_download_has_something_of_each(do_everything, mia):
    do_everything(mia)
    data = personal_data(mia)
    keys = [key for *_, key in RULES.values() if not isinstance(key, LeftOut)]
    assert [key for key in keys if not data.get(key)] == []
