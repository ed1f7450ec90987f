"""Operations for migrations that take minutes on a big site."""

import logging
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

logger = logging.getLogger("games.migrations")


def report(step: str) -> migrations.RunPython:
    """Says what comes next, unless the site is new."""

    def log(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
        if apps.get_model("games", "Game").objects.exists():
            logger.info(step)

    return migrations.RunPython(log, elidable=True)


def finish_in_this_transaction() -> migrations.RunPython:
    """Goes last. If any SQL is still deferred, Django records a migration only after its commit.

    A big commit takes seconds, and a kill in between would leave it applied but not recorded.
    """

    def run_deferred_sql(apps: Any, schema_editor: BaseDatabaseSchemaEditor) -> None:
        while schema_editor.deferred_sql:
            schema_editor.execute(schema_editor.deferred_sql.pop(0), None)

    return migrations.RunPython(run_deferred_sql, elidable=True)
