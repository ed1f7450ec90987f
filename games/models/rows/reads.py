from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

from games.models.rows.statements import ask

M = TypeVar("M", bound=Model)


class Span(NamedTuple):
    """The columns of a row that make up one instance."""

    model: type[Model]
    names: list[str]
    columns: slice

    def instance(self, row: Sequence[Any]) -> Any:
        """Made as unpickling makes one, which spares `Model.__init__` its work on each field."""
        instance, state = object.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self.names, row[self.columns], strict=True), _state=state)
        return instance


class Reader:
    """Selects a model's columns and those of its relations, and makes instances of the rows."""

    def __init__(self, model: type[Model], related: Sequence[str]) -> None:
        db, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
        self.keys: list[Any] = [model._meta.get_field(name) for name in related]
        self.spans: list[Span] = []
        columns: list[Any] = []
        for each in (model, *(key.related_model for key in self.keys)):
            fields = each._meta.concrete_fields
            place = slice(len(columns), len(columns) + len(fields))
            self.spans.append(Span(each, [field.attname for field in fields], place))
            columns += [field.get_col(each._meta.db_table) for field in fields]
        self.converters: list[tuple[int, Callable[..., Any], Any]] = [
            (place, convert, column)
            for place, column in enumerate(columns)
            for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
        ]
        names = ", ".join(f'"{column.alias}"."{column.target.column}"' for column in columns)
        self.sql = f'SELECT {names} FROM "{table}"'  # noqa: S608  Only the models' own names.
        for key in self.keys:
            other = key.related_model._meta.db_table
            self.sql += f' JOIN "{other}" ON "{other}"."id" = "{table}"."{key.column}"'

    def instance(self, row: list[Any], db: Any) -> Any:
        for place, convert, column in self.converters:
            row[place] = convert(row[place], column, db)
        own, *others = [span.instance(row) for span in self.spans]
        for key, other in zip(self.keys, others, strict=True):
            key.set_cached_value(own, other)
        return own


def select(model: type[M], *related: str, lock: bool = False, **where: Any) -> list[M]:
    """Like `model.objects.select_related(*related).filter(**where)`, for keys that aren't null.

    Give ids, not instances. A list matches any of its values. Rows are locked in order of id,
    and otherwise come in no order.
    """
    db = connections[DEFAULT_DB_ALIAS]
    choices = [value if isinstance(value, list) else [value] for value in where.values()]
    if not all(choices):
        return []
    reader = _reader(model, related)
    sql = reader.sql + _conditions(model, tuple(where), tuple(map(len, choices)), lock)
    found = ask(db, sql, [value for values in choices for value in values])
    return [reader.instance(list(row), db) for row in found]


_reader = lru_cache(Reader)


@lru_cache(maxsize=1024)
def _conditions(
    model: type[Model], names: tuple[str, ...], counts: tuple[int, ...], lock: bool
) -> str:
    table = model._meta.db_table
    columns = {field.name: field.column for field in model._meta.concrete_fields}
    sql = " WHERE " + " AND ".join(
        f'"{table}"."{columns[name]}" IN ({", ".join(["%s"] * count)})'
        for name, count in zip(names, counts, strict=True)
    )
    # SQLite's transactions lock the whole database instead.
    if lock and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        sql += f' ORDER BY "{table}"."id" FOR NO KEY UPDATE OF "{table}"'
    return sql
