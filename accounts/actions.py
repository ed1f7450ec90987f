"""Writes that touch only an account. Those that rooms must hear of are in games.actions."""

import string
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts import guest_names, names, rate_limits, word_filter
from accounts.models import User
from accounts.preferences import Preferences
from accounts.refusals import Refused
from accounts.sanctions import require_address_not_banned


def create_guest(*, address: str, name: str = "") -> User:
    """A new guest, with the name they chose or else a friendly one."""
    rate_limits.NEW_GUESTS.spend(address)
    require_address_not_banned(address)
    guest = User(is_guest=True, last_address=address)
    guest.set_unusable_password()
    if name:
        set_name(guest, name)
    else:
        set_generated_name(guest)
    return guest


def create_computer() -> User:
    """A guest that nobody can sign in as."""
    computer = User(is_guest=True, is_computer=True, last_seen=datetime.fromtimestamp(0, UTC))
    computer.set_unusable_password()
    set_generated_name(computer, ["Robo"])
    return computer


def set_generated_name(user: User, adjectives: Sequence[str] = ()) -> None:
    for name in guest_names.suggestions(adjectives):
        with suppress(Refused):
            set_name(user, name)
            break


def set_name(user: User, typed: str) -> None:
    """Give a new or existing user this name, if it is acceptable and free."""
    name = names.clean(typed)
    if name != user.username:
        word_filter.require_clean(name)
    old_name, user.username = user.username, name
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


def note_visit(user: User, address: str) -> None:
    User.objects.filter(pk=user.pk).update(last_seen=timezone.now(), last_address=address)


def set_preferences(*, by: User, preferences: Preferences) -> None:
    by.preferences = asdict(preferences)
    by.save(update_fields=["preferences"])


def set_email(*, by: User, email: str) -> None:
    by.email = email
    by.save(update_fields=["email"])


def anonymise(user: User) -> None:
    """Leave only what other people's games need: a row with a name that means nothing."""
    user.tokens.all().delete()
    user.blocks.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username = f"Former player {get_random_string(6, string.digits + 'bcdfghjk')}"
    user.email, user.last_address, user.last_login = "", "", None
    user.preferences = {}
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
