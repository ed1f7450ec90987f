"""How long a worker waits for its database. Migrations and commands have no deadline."""

from django.conf import settings
from django.db import connection


def set_database_deadlines() -> None:
    """For every connection that this process opens from now on."""
    connection.close()
    options, seconds = (
        connection.settings_dict["OPTIONS"],
        settings.DATABASE_TIMEOUT.total_seconds(),
    )
    if connection.vendor == "sqlite":
        options["timeout"] = 0.9 * seconds
    else:
        # psycopg can't be imported without libpq, which a site on SQLite may lack.
        from setwithfriends.postgres import Connection

        connection.close_pool()  # type: ignore[attr-defined]
        options["pool"]["connection_class"] = Connection
