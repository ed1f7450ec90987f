"""A worker's connections to PostgreSQL, on which nothing waits without a deadline."""

from typing import Any

import psycopg
from django.conf import settings
from django.db import connection as django_connection
from psycopg.errors import TransactionResolutionUnknown
from psycopg.pq import TransactionStatus

# As shares of DATABASE_TIMEOUT. The server gives up first if it can, since it knows the outcome.
SERVER_TIMEOUTS = {
    # A statement may wait twice: for its place in a row's queue, and for the row.
    "lock_timeout": 0.4,
    "statement_timeout": 0.9,
    # This frees the locks of a worker that is frozen or cut off.
    "idle_in_transaction_session_timeout": 1.6,
}


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> "Connection":
        connection = super().connect(*args, **kwargs)
        ms = settings.DATABASE_TIMEOUT.total_seconds() * 1000
        # PgBouncer would refuse these as options of the connection.
        connection.execute(
            "; ".join(f"SET {name} = {ms * share:.0f}" for name, share in SERVER_TIMEOUTS.items())
        )
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """libpq has no option for this, and a frozen server's kernel keeps TCP content."""
        try:
            return super().wait(gen, interval, timeout or settings.DATABASE_TIMEOUT.total_seconds())
        except psycopg.Error as error:
            if not (self.broken or self.info.transaction_status == TransactionStatus.ACTIVE):
                raise
            self.close()
            # The idle ones are likely dead too, and each would cost a request its whole wait.
            django_connection.pool.drain()  # type: ignore[attr-defined]
            raise TransactionResolutionUnknown(f"The connection was lost: {error}") from error
