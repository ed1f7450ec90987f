"""Changes to a person that their rooms, sockets or records must hear of."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import rate_limits
from accounts.actions import anonymise, register, set_name
from accounts.models import User
from accounts.sanctions import require_address_not_banned, require_not_muted
from games.actions.changes import changing_rooms_of
from games.actions.results.rebuilding import rebuild_statistics
from games.actions.rooms.seats import leave_every_room
from games.push.layer import recheck_sockets, refresh_lobby_chat
from games.push.rooms import Part


def sign_up(*, guest: User | None, name: str, password: str, email: str, address: str) -> User:
    """A guest's games stay theirs, and now count for the leaderboards."""
    rate_limits.SIGN_UPS.spend(address)
    require_address_not_banned(address)
    if guest and name != guest.username:
        require_not_muted(guest)
    password_hash = make_password(password)  # Slow, so done before any lock is taken.
    with transaction.atomic():
        user = register(guest, name=name, password_hash=password_hash, email=email)
        rebuild_statistics([user.pk])
    redraw_rooms_of(user)
    return user


def rename(*, by: User, name: str) -> None:
    edit_profile(by=by, name=name, colour=by.colour)


def edit_profile(*, by: User, name: str, colour: str) -> None:
    rate_limits.RENAMES.spend(by.pk)
    if name != by.username:
        require_not_muted(by)  # Or a muted person could talk through their name.
    set_name(by, name)
    by.colour = colour
    by.save(update_fields=["colour"])
    redraw_rooms_of(by)


def signed_out(user_id: int) -> None:
    """A log-out or a new password has ended some of this person's sessions."""
    recheck_sockets([user_id])


def delete_account(*, by: User) -> None:
    with changing_rooms_of(by) as changes:
        leave_every_room(changes, by)
        for change in changes:
            change.redraw(*Part)
        anonymise(by)
        for rows in (by.seats, by.messages, by.statistics, by.standings, by.rating_changes):
            rows.all().delete()
        recheck_sockets([by.pk])
        refresh_lobby_chat(was_edited=True)


def redraw_rooms_of(user: User) -> None:
    with changing_rooms_of(user, watched_only=True) as changes:
        for change in changes:
            change.redraw(*Part)
