"""Writes that touch only an account. Those that rooms must hear of are in games.actions."""

import string
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string

from accounts import guest_names, names, rate_limits
from accounts.models import User
from accounts.refusals import Refused


def create_guest(*, address: str, name: str = "") -> User:
    """A new guest, with the name they chose or else a friendly one."""
    rate_limits.NEW_GUESTS.spend(address)
    guest = User(is_guest=True)
    guest.set_unusable_password()
    if name:
        set_name(guest, name)
    suggestions = guest_names.suggestions()
    while guest.pk is None:
        with suppress(IntegrityError), transaction.atomic():
            guest.username = next(suggestions)
            guest.save()
    return guest


def set_name(user: User, typed: str) -> None:
    """Give a new or existing user this name, if it is acceptable and free."""
    old_name, user.username = user.username, names.clean(typed)
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "name_key"] if user.pk else None)
    except IntegrityError:
        user.username = old_name
        raise Refused("name_taken", "That name is taken. Try another.") from None


def register(guest: User | None, *, name: str, password_hash: str, email: str) -> User:
    """Make an account, out of the guest's own row if there is one."""
    user = guest or User()
    set_name(user, name)
    user.is_guest, user.password, user.email = False, password_hash, email
    user.save(update_fields=["is_guest", "password", "email"])
    return user


def set_email(*, by: User, email: str) -> None:
    by.email = email
    by.save(update_fields=["email"])


def anonymise(user: User) -> None:
    """Leave only what other people's games need: a row with a name that means nothing."""
    user.tokens.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"Former player {get_random_string(6, string.digits + 'bcdfghjk')}"
    user.email, user.last_login = "", None
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
