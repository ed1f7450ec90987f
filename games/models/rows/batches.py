"""Speaks to PostgreSQL in as few round trips as it can, with statements that are planned once."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.adapt import Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult

# For each connection, the name under which it has prepared each statement.
_names: WeakKeyDictionary[psycopg.Connection[Any], dict[str, bytes]] = WeakKeyDictionary()
_serials = count()


class Batch:
    """Statements that have no answer, held back to travel with the next one that has."""

    def __init__(self, db: BaseDatabaseWrapper) -> None:
        self._db = db
        self._connection: psycopg.Connection[Any] = db.connection
        self._adapters = Transformer(self._connection)
        self._held: list[bytes] = []

    def __call__(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Django calls this for each of its own queries, so that they see all earlier writes."""
        self.send()
        return execute(*query)

    def add(self, sql: str, values: Sequence[Any] = ()) -> None:
        if not values:
            self._held.append(sql.encode())
            return
        with self._db.wrap_database_errors:
            literals = b", ".join(map(self._adapters.as_literal, values))
            self._held.append(b"EXECUTE %b(%b)" % (self._prepare(sql, len(values)), literals))

    def send(self) -> list[Any]:
        """Returns the rows of the last statement."""
        if not self._held:
            return []
        sql, self._held = b"; ".join(self._held), []
        self._db.validate_no_broken_transaction()
        if self._db.queries_logged:
            self._db.queries_log.append({"sql": sql.decode(), "time": "0"})
        with self._db.wrap_database_errors:
            result = self._execute(sql)
            self._adapters.set_pgresult(result)
            return self._adapters.load_rows(0, result.ntuples, tuple)

    def _prepare(self, sql: str, slots: int) -> bytes:
        names = _names.setdefault(self._connection, {})
        if sql not in names:
            name, numbers = f"rows_{next(_serials)}", tuple(f"${n + 1}" for n in range(slots))
            self._execute(f"PREPARE {name} AS {sql % numbers}".encode())
            names[sql] = name.encode()
        return names[sql]

    def _execute(self, sql: bytes) -> PGresult:
        """One call to libpq. A cursor makes many, and passes the GIL to another thread at each."""
        result = self._connection.pgconn.exec_(sql)
        if result.status in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK):
            return result
        error = psycopg.errors.error_from_result(result)
        if self._connection.broken:
            raise psycopg.OperationalError(str(error))
        if isinstance(error, psycopg.NotSupportedError):
            # A migration has changed the type of a column that a prepared statement reads.
            _names.pop(self._connection, None)
        raise error
