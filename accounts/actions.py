"""Writes that touch only an account. Those that rooms must hear of are in games.actions."""

from contextlib import suppress

from django.db import IntegrityError, transaction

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
