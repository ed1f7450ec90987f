"""Keeps workers that start together from migrating one database at the same time."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.db import connection
from filelock import FileLock

ADVISORY_LOCK = 0x5E7


@contextmanager
def migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
    else:
        # Unlike the pool, a connection of its own fails at once, and says why.
        with (
            connection.wrap_database_errors,
            psycopg.connect(**connection.get_connection_params()) as holder,
        ):
            holder.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
    connection.close()
