import json
from collections.abc import Collection

from django.db import connection
from django.db.models.expressions import RawSQL


def one_of(values: Collection[int] | Collection[str]) -> RawSQL | list[int]:
    """For an `__in` lookup on thousands of values, which the ORM would check and quote singly."""
    if not values:
        return []
    if connection.vendor == "sqlite":
        sql = "SELECT value FROM json_each(%s)"
    elif isinstance(next(iter(values)), int):
        sql = "SELECT json_array_elements_text(%s)::bigint"
    else:
        sql = "SELECT json_array_elements_text(%s)"
    return RawSQL(sql, [json.dumps(list(values))])  # noqa: S611  The values are a parameter.
