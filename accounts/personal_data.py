"""Everything that the site stores about one person."""

from typing import Any, cast

from accounts import signals
from accounts.models import User


def personal_data(user: User) -> dict[str, Any]:
    data = {
        "name": user.username,
        "reset_names": list(user.retired_names.values_list("name", flat=True)),
        "email": user.email,
        "email_is_unconfirmed": user.email_is_unconfirmed,
        "colour": user.colour,
        "preferences": user.preferences,
        "time_zone": {"chosen": user.chosen_zone, "browser": user.browser_zone},
        "browser_language": user.browser_language,
        "is_guest": user.is_guest,
        "joined_at": user.date_joined,
        "last_login": user.last_login,
        "last_seen": user.last_seen,
        "hides_online": user.hides_online,
        "inviters": user.inviters,
        "last_address": user.last_address,
        "ban": {"until": user.banned_until, "reason": user.ban_reason},
        "address_bans": list(user.address_bans.values("address", "until")),
        "is_moderator": user.is_staff,
        "mute": {"until": user.muted_until, "reason": user.mute_reason},
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "tokens": list(user.tokens.values("label", "created_at", "last_used_on")),
        "identities": list(user.identities.values("issuer", "subject", "client_id", "linked_at")),
    }
    for _, part in signals.personal_data_requested.send(User, user=user):
        data |= cast("dict[str, Any]", part)
    return data
