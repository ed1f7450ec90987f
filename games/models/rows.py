"""Reads and writes rows with SQL that is built once, for the paths that every game takes.

The ORM builds each query afresh, which was three quarters of the time of a claim. These take and
return ordinary model instances, but match only by equality, and send no signals.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def select(model: type[M], *, lock: bool = False, **where: object) -> list[M]:
    """Like `model.objects.filter(**where)`, in no order. Use ids, not instances, as values."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, names, converters = _select(model, tuple(where), lock, db.vendor)
    with db.cursor() as cursor:
        cursor.execute(sql, list(where.values()))  # type: ignore[arg-type]
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for place, convert, column in converters:
            row[place] = convert(row[place], column, db)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def update(instance: Model, *names: str) -> None:
    """Like `instance.save(update_fields=names)`. With no names, it writes every field."""
    sql, fields = _update(type(instance), names)
    _execute(sql, instance, [*fields, instance._meta.pk])


def insert(instance: Model) -> None:
    """Like `instance.save(force_insert=True)`."""
    sql, fields = _insert(type(instance))
    [(instance.pk,)] = _execute(sql, instance, fields)
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def _execute(sql: str, instance: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    db = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(instance, field.attname), db) for field in fields]
    with db.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def _fields(model: type[Model], names: Sequence[str] = ()) -> list["Field[Any, Any]"]:
    """The named fields, or all but the primary key."""
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names] or [f for f in by_name.values() if not f.primary_key]


def _columns(fields: Sequence["Field[Any, Any]"], suffix: str = "") -> list[str]:
    return [f'"{field.column}"{suffix}' for field in fields]


@cache
def _select(
    model: type[Model], where: tuple[str, ...], lock: bool, vendor: str
) -> tuple[str, list[str], list[tuple[int, Callable[..., Any], Any]]]:
    db, table, fields = (
        connections[DEFAULT_DB_ALIAS],
        model._meta.db_table,
        model._meta.concrete_fields,
    )
    conditions = " AND ".join(_columns(_fields(model, where), " = %s"))
    sql = f'SELECT {", ".join(_columns(fields))} FROM "{table}" WHERE {conditions}'  # noqa: S608
    # SQLite's transactions lock the whole database instead.
    if lock and vendor == "postgresql":
        sql += " FOR NO KEY UPDATE"
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
    ]
    return sql, [field.attname for field in fields], converters


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = _fields(model, names)
    assignments = ", ".join(_columns(fields, " = %s"))
    return f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "id" = %s', fields  # noqa: S608


@cache
def _insert(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = _fields(model)
    columns, slots = ", ".join(_columns(fields)), ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots}) RETURNING "id"'  # noqa: S608
    return sql, fields
