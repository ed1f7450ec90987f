"""The `setwithfriends` command, which is also manage.py."""

import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from setwithfriends import database


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"setwithfriends {version('setwithfriends')}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "setwithfriends.settings")
    try:
        # Django hides a settings error behind "unknown command", so load them first.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"setwithfriends: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        reason = " ".join(str(error).split())
        sys.exit(
            f"setwithfriends: The database can't be used: {reason}. Check {database.location()}. "
            "A new or older site needs `serve` first, and a damaged one a backup."
        )
