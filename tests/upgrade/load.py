"""Turns the empty database that the environment names into the one that the release left."""

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.upgrade.release import SITE, read


def load():
    apps = MigrationExecutor(connection).migrate(list(SITE["migrations"].items())).apps
    tables = {apps.get_model(label): table for label, table in read("rows").items()}
    with transaction.atomic(), connection.cursor() as cursor:
        # A migration has put in the default filtered words, which the rows hold too.
        apps.get_model("accounts.FilteredWord").objects.all().delete()
        for model, (columns, *rows) in tables.items():
            model.objects.bulk_create(model(**dict(zip(columns, row, strict=True))) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


if __name__ == "__main__":
    django.setup()
    load()
