"""Runs statements, in a batch where there is one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from games.models.rows.batches import Batch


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
        batch.add(sql, values)
        return batch.send()
    with db.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def tell(db: BaseDatabaseWrapper, sql: str, values: list[Any]) -> None:
    if batch := _open_batch(db):
        batch.add(sql, values)
    else:
        with db.cursor() as cursor:
            cursor.execute(sql, values)


def _open_batch(db: BaseDatabaseWrapper) -> Batch | None:
    return next((each for each in db.execute_wrappers if isinstance(each, Batch)), None)
