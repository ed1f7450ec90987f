"""Sends statements to the database. PostgreSQL is spared round trips and repeated planning."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, NotSupportedError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

# For each of psycopg's connections, the call that stands for each statement that it has prepared.
_calls: WeakKeyDictionary[Any, dict[str, str]] = WeakKeyDictionary()
_serials = count()


class Batch:
    """Statements that have no answer, held back to travel with the next one that has."""

    def __init__(self, db: BaseDatabaseWrapper) -> None:
        self.db = db
        self.statements: list[str] = []
        self.values: list[Any] = []

    def __call__(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Django calls this for every query, so the ORM too sees all earlier writes."""
        self.send()
        return execute(*query)

    def add(self, sql: str, *values: Any) -> None:
        self.statements.append(self._prepare(sql, len(values)) if values else sql)
        self.values += values

    def send(self) -> None:
        if self.statements:
            with self.db.cursor() as cursor:
                self._execute(cursor)

    def fetch(self) -> list[Any]:
        """Send the statements, and return the rows of the last."""
        held = len(self.statements) - 1
        with self.db.cursor() as cursor:
            self._execute(cursor)
            for _ in range(held):
                cursor.nextset()
            return list(cursor.fetchall())

    def _execute(self, cursor: CursorWrapper) -> None:
        sql, values = "; ".join(self.statements), self.values
        self.statements, self.values = [], []
        try:
            cursor.execute(sql, values)
        except Exception as error:
            # The held writes are lost even if PostgreSQL never heard of them.
            self.db.set_rollback(True)
            if isinstance(error, NotSupportedError):
                # A migration has changed the type of a column that a prepared statement reads.
                _calls.pop(self.db.connection, None)
            raise

    def _prepare(self, sql: str, slots: int) -> str:
        """psycopg can prepare a statement itself, but then can't send it with others."""
        calls = _calls.setdefault(self.db.connection, {})
        if sql not in calls:
            name, numbers = f"rows_{next(_serials)}", tuple(f"${n + 1}" for n in range(slots))
            with self.db.wrap_database_errors:
                self.db.connection.execute(f"PREPARE {name} AS {sql % numbers}")
            calls[sql] = f"EXECUTE {name}({', '.join(['%s'] * slots)})"
        return calls[sql]


@contextmanager
def atomic() -> Iterator[None]:
    """`transaction.atomic`, in which PostgreSQL is spoken to only when an answer is needed.

    A held write that the database refuses raises at the next read, or at the end of the block.
    """
    db = connections[DEFAULT_DB_ALIAS]
    is_outermost = db.get_autocommit()
    with transaction.atomic():
        # SQLite takes one statement at a time, and has no round trips to save.
        if db.vendor == "sqlite" or _open_batch(db):
            yield
            return
        with db.execute_wrapper(batch := Batch(db)):
            if is_outermost:
                # Otherwise psycopg sends BEGIN by itself. Django's rollback works either way, and
                # its commit finds nothing left to do.
                db.connection.autocommit = True
                batch.add("BEGIN")
            yield
            if is_outermost:
                batch.add("COMMIT")
            batch.send()


def ask(db: BaseDatabaseWrapper, sql: str, values: list[Any]) -> list[Any]:
    if batch := _open_batch(db):
        batch.add(sql, *values)
        return batch.fetch()
    with db.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def tell(db: BaseDatabaseWrapper, sql: str, values: list[Any]) -> None:
    if batch := _open_batch(db):
        batch.add(sql, *values)
    else:
        with db.cursor() as cursor:
            cursor.execute(sql, values)


def _open_batch(db: BaseDatabaseWrapper) -> Batch | None:
    return next((each for each in db.execute_wrappers if isinstance(each, Batch)), None)
