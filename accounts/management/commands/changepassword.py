from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.actions import revoke_tokens
from accounts.models import User


class Command(changepassword.Command):
    help = "Change someone's password, which logs out their devices and revokes their API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        super().handle(*args, **options)
        user = User.objects.get_by_natural_key(options["username"] or getuser())
        revoke_tokens(user)
        return f"Password changed. The devices of {user} are logged out, and their tokens revoked."
