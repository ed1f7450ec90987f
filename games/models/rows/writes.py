from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from games.models.rows.statements import ask, tell

Fields: TypeAlias = Sequence["Field[Any, Any]"]


def update(instance: Model, *names: str) -> None:
    """Like `instance.save(update_fields=names)`. With no names, it writes every field."""
    db, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update(type(instance), names)
    tell(db, sql, _values(instance, fields, db))


def insert(instance: Model) -> None:
    """Like `instance.save(force_insert=True)`."""
    db, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insert(type(instance))
    [(instance.pk,)] = ask(db, f'{sql} RETURNING "id"', _values(instance, fields, db))
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def append(instance: Model) -> None:
    """`insert`, for a row whose id nobody needs. The instance stays without one."""
    db, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insert(type(instance))
    tell(db, sql, _values(instance, fields, db))


def _values(instance: Model, fields: Fields, db: BaseDatabaseWrapper) -> list[Any]:
    return [field.get_db_prep_save(getattr(instance, field.attname), db) for field in fields]


def _fields(model: type[Model], names: Sequence[str] = ()) -> Fields:
    """The named fields, or all but the primary key."""
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names] or [f for f in by_name.values() if not f.primary_key]


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    fields = _fields(model, names)
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "id" = %s'  # noqa: S608
    return sql, [*fields, model._meta.pk]


@cache
def _insert(model: type[Model]) -> tuple[str, Fields]:
    fields = _fields(model)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})', fields  # noqa: S608
