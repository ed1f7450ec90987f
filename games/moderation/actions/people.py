from datetime import datetime, timedelta

from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts.models import FOR_GOOD, RetiredName, User
from accounts.names.giving import retire_name
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, forbidden, invalid, missing
from accounts.sanctions import term
from games.core.actions.changes import recheck_sockets
from games.core.actions.locks import rooms_of
from games.core.actions.presence import announce_new_profile
from games.core.actions.refusals import require_not_rated
from games.core.actions.seats import leave_every_room
from games.core.actions.texts import clean_reason
from games.models import Exit
from games.moderation.actions.audit import moderating
from games.moderation.actions.reports import require_human

# An address may be a whole school's, or someone else's next week.
MAX_ADDRESS_BAN = timedelta(days=7)


def mute(person: User, *, by: User, reason: str, length: timedelta | None) -> None:
    """No length means for good."""
    require_human(person)
    reason, until = clean_reason(reason), _end_of(length)
    with moderating(by, f"Muted {term(until)}", person, person=person, reason=reason):
        _require_not_deleted(person)
        if person.muted_until and person.muted_until > until:
            raise _would_shorten("mute", f"{person} is already muted {term(person.muted_until)}.")
        _update(person, muted_until=until, mute_reason=reason)


def lift_mute(person: User, *, by: User, reason: str = "") -> None:
    with moderating(by, "Lifted a mute", person, person=person, reason=reason):
        _update(person, muted_until=None, mute_reason="")


def ban(
    person: User, *, by: User, reason: str, length: timedelta | None, address_too: bool = False
) -> None:
    if person == by:
        raise invalid("own_case", "You can’t ban yourself.")
    require_human(person)
    reason, until = clean_reason(reason), _end_of(length)
    action = f"Banned {term(until)}{', with their address' if address_too else ''}"
    rooms = rooms_of(person.pk)
    with moderating(by, action, person, person=person, reason=reason, rooms=rooms) as changes:
        _require_not_deleted(person)
        for change in changes:
            require_not_rated(change.room, by)
        # With no seat there is nothing to claim with, so a claim needn't look for a ban.
        leave_every_room(changes, person, Exit.EXPELLED)
        if person.banned_until and person.banned_until > until:
            raise _would_shorten("ban", f"{person} is already banned {term(person.banned_until)}.")
        _update(person, banned_until=until, ban_reason=reason)
        if address_too:
            if not person.last_address:
                raise invalid("no_address", "No recent address is known for this person.")
            limit = min(until, timezone.now() + MAX_ADDRESS_BAN)
            person.address_bans.create(address=person.last_address, until=limit)


def lift_ban(person: User, *, by: User, reason: str = "") -> None:
    with moderating(by, "Lifted a ban", person, person=person, reason=reason):
        _update(person, banned_until=None, ban_reason="")
        person.address_bans.all().delete()


def reset_name(person: User, *, by: User, reason: str = "") -> None:
    require_human(person)
    require_not_pupil(person, "A pupil’s name is seen only by their class.")
    rooms = rooms_of(person.pk)
    with moderating(by, "Reset a name", person, person=person, reason=reason, rooms=rooms):
        _require_not_deleted(person)
        announce_new_profile(person)
        retire_name(person)
        recheck_sockets([person.pk])


def release_name(retired: RetiredName, *, by: User) -> None:
    with moderating(by, "Released a name", retired, person=retired.user):
        retired.delete()


def set_moderator(person: User, *, by: User, is_moderator: bool, reason: str = "") -> None:
    if not by.is_superuser:
        raise forbidden("not_superuser", "Only a superuser can appoint moderators.")
    action = "Appointed a moderator" if is_moderator else "Dismissed a moderator"
    with moderating(by, action, person, person=person, reason=reason):
        if person.is_superuser or not person.is_registered:
            raise invalid(
                "not_eligible", "A guest can’t be a moderator, and a superuser always is one."
            )
        person.groups.set([moderators()] if is_moderator else [])
        _update(person, is_staff=is_moderator)


def moderators() -> Group:
    """The group, made if need be. One permission is all that the admin asks for."""
    group, _ = Group.objects.get_or_create(name="Moderators")
    group.permissions.add(
        Permission.objects.get(content_type__app_label="accounts", codename="moderate")
    )
    return group


def _require_not_deleted(person: User) -> None:
    if not person.is_active:
        raise missing("no_such_player", "That account has been deleted.")


def _would_shorten(sanction: str, already: str) -> Refused:
    return Refused("would_shorten", f"{already} To shorten the {sanction}, lift it first.")


def _end_of(length: timedelta | None) -> datetime:
    return timezone.now() + length if length else FOR_GOOD


def _update(person: User, **fields: object) -> None:
    User.objects.filter(pk=person.pk).update(**fields)
    person.refresh_from_db()
    recheck_sockets([person.pk])
