"""What a ban or a mute means for the person under it."""

from datetime import datetime

from django.utils import timezone
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from accounts.locks import reread_caller
from accounts.models import FOR_GOOD, AddressBan, User
from accounts.refusals import Refused, forbidden


def ban_on(user: User) -> Refused | None:
    if user.banned_until is None or not user.is_banned:
        return None
    return forbidden(
        "banned", f"You are banned {term(user.banned_until)}. Reason: {user.ban_reason}"
    )


def mute_on(user: User) -> Refused | None:
    if user.muted_until is None or not user.is_muted:
        return None
    return forbidden("muted", f"You are muted {term(user.muted_until)}. Reason: {user.mute_reason}")


def require_not_banned(user: User) -> None:
    """Reads the row again, since a socket's copy is as old as the socket."""
    reread_caller(user)
    if refusal := ban_on(user):
        raise refusal


def require_not_muted(user: User) -> None:
    require_not_banned(user)
    if refusal := mute_on(user):
        raise refusal


def require_address_not_banned(address: str) -> None:
    bans = AddressBan.objects.filter(address=address, until__gt=timezone.now())
    if ban := bans.order_by("until").last():
        detail = f"New players can’t join from your network {term(ban.until)}, because of a ban."
        raise forbidden("address_banned", detail)


def standing_sanctions(user: User) -> list[str]:
    """As a moderator reads them."""
    lines = []
    if user.banned_until and user.is_banned:
        lines.append(f"Banned {term(user.banned_until)}: {user.ban_reason}")
    if user.muted_until and user.is_muted:
        lines.append(f"Muted {term(user.muted_until)}: {user.mute_reason}")
    return lines


def term(until: datetime) -> str:
    return "for good" if until == FOR_GOOD else f"until {until.day} {until:%B %Y, %H:%M} UTC"


class NotBanned(BasePermission):
    """Turns the banned away from the API. RefusalMiddleware can't know who holds a token."""

    def has_permission(self, request: Request, view: object) -> bool:
        if isinstance(request.user, User) and (refusal := ban_on(request.user)):
            raise refusal
        return True
