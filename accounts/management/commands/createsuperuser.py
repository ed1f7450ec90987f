from django.contrib.auth.management.commands import createsuperuser

from accounts import names
from accounts.naming import require_available
from accounts.refusals import Refused


class Command(createsuperuser.Command):
    """Django's command, with the rules that hold for anyone's name."""

    def _validate_username(self, username: str, *args: object) -> str | None:
        try:
            require_available(names.clean(username))
        except Refused as refusal:
            return refusal.detail
        return None
