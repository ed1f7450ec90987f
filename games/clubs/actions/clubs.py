"""Making a club, changing its name or time zone, and closing it."""

from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.refusals import forbidden, invalid
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from accounts.time_zones import require_known_zone
from games.clubs.actions.changes import organising
from games.clubs.actions.members import require_room_for_another
from games.clubs.actions.pupils import erase_pupil
from games.clubs.queries import pupils_of
from games.clubs.signals import club_closed
from games.core.actions.changes import Change, changing_rooms
from games.core.actions.lineup import settle_lineup
from games.core.actions.locks import delete_in_batches, pause_after
from games.core.actions.refusals import require_free_to_end
from games.core.actions.rooms import close
from games.core.actions.texts import clean_title
from games.core.events import RoomChanged
from games.engine.formats import RACE
from games.models import (
    Club,
    ClubKind,
    Membership,
    Message,
    Role,
    Room,
    RoomKind,
    TeacherInvitation,
    Visibility,
)

# A class is too big for one board, and its teacher is more likely to watch than to play.
CLASS_OPTIONS = {"format": RACE.key, "has_chat": False, "is_in_class": True}


def create_club(*, by: User, name: str, kind: str) -> Club:
    if not by.is_registered:
        raise forbidden("guest", _("Sign up to make a club or a class."))
    if (kind := kind.strip().lower()) not in ClubKind.values:
        raise invalid("bad_kind", _("The kind is either “club” or “class”."))
    club = Club(name=clean_title(by, name), kind=kind, time_zone=by.time_zone)
    rate_limits.NEW_CLUBS.spend(by.pk)
    with changing_user(by):
        require_not_banned(by)
        require_room_for_another(by)
        club.save()
        room = club.room = Room.objects.create(
            kind=RoomKind.CLUB,
            club=club,
            name=club.name,
            owner=by,
            host=by,
            visibility=Visibility.PRIVATE,
            mode="normal",
            late_join=True,
            **(CLASS_OPTIONS if club.is_class else {}),
        )
        club.save(update_fields=["room"])
        club.memberships.create(user=by, is_organiser=True)
        role = Role.SPECTATOR if club.is_class else Role.PLAYER
        room.seats.create(user=by, role=role, is_online=False)
    return club


def rename_club(club: Club, *, by: User, name: str) -> None:
    with organising(club, by) as change:
        set_club_name(change.own, club, clean_title(by, name))


def set_club_name(change: Change, club: Club, name: str) -> None:
    club.name = change.room.name = name
    club.save(update_fields=["name"])
    change.emit(RoomChanged())


def delete_club(club: Club, *, by: User) -> None:
    with organising(club, by) as change:
        require_free_to_end(change.own.room, by)
        close_club(change.own, club)


def close_club(change: Change, club: Club, because: str = "") -> None:
    """From now on nobody can find it. The rest takes many locks, so it follows the commit."""
    close(change, because)
    change.room.name = club.name = ""
    club.closed_at = change.now
    club.save(update_fields=["name", "closed_at"])
    transaction.on_commit(partial(clear_away_club, club), robust=True)


def clear_away_club(club: Club) -> None:
    """Safe to repeat. If a worker dies on the way, `tidy` finds what is left and finishes it."""
    club_closed.send(Club, club=club)
    if club.is_class:  # A teacher's lines are about pupils too, and may not use their names.
        Message.objects.filter(room__club=club).delete()
    for pupil in pupils_of(club):
        with pause_after():
            erase_pupil(club, pupil)
    with changing_rooms(club.rooms.all()):
        club.rooms.update(name="")
        club.reports_from_inside.all().delete()
        club.invitations.all().delete()
        club.standings.all().delete()
        club.memberships.all().delete()


def tidy_clubs() -> None:
    has_members = Exists(Membership.objects.filter(club=OuterRef("pk")))
    has_rooms = Exists(Room.objects.open().filter(club=OuterRef("pk")))
    for club in Club.objects.filter(has_members | has_rooms, closed_at__isnull=False):
        clear_away_club(club)
    long_ago = timezone.now() - TeacherInvitation.LASTS
    delete_in_batches(TeacherInvitation.objects.filter(created_at__lt=long_ago))


def give_up_clubs(changes: list[Change], user: User) -> None:
    """For an account that is being deleted, whose rooms these are.

    A club with no other organiser passes to its oldest member with an account, or else closes.
    """
    own = {each.club.room_id: each for each in user.memberships.select_related("club")}
    for change in changes:
        if (membership := own.get(change.room.pk)) is None:
            continue
        club, others = membership.club, membership.club.memberships.exclude(user=user)
        membership.delete()
        heirs = others.filter(user__in=User.objects.registered()).order_by("-is_organiser", "pk")
        if heir := heirs.first():
            others.filter(pk=heir.pk).update(is_organiser=True)
            settle_lineup(change)
        else:
            require_free_to_end(change.room, user)
            close_club(change, club)


def set_club_zone(club: Club, *, by: User, name: str) -> None:
    require_known_zone(name)
    with organising(club, by):
        club.time_zone = name
        club.save(update_fields=["time_zone"])


def give_zone_to_clubs(organiser: User) -> None:
    """A club with no zone takes that of the first organiser whose own becomes known."""
    own = organiser.memberships.filter(is_organiser=True).values("club")
    Club.objects.filter(pk__in=own, time_zone="").update(time_zone=organiser.time_zone)
