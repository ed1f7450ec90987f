"""Turns the empty database that the environment names into the one that a release left."""

import sys

import django
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.upgrade.release import Release


def as_object(model, columns, row):
    cells = zip(columns, row, strict=True)
    return model(**{name: model._meta.get_field(name).to_python(cell) for name, cell in cells})


def load(release):
    apps = MigrationExecutor(connection).migrate(list(release.site["migrations"].items())).apps
    tables = {apps.get_model(label): table for label, table in release.read("rows").items()}
    with transaction.atomic(), connection.cursor() as cursor:
        # A migration has put in the default filtered words, which the rows hold too.
        apps.get_model("accounts.FilteredWord").objects.all().delete()
        for model, (columns, *rows) in tables.items():
            model.objects.bulk_create(as_object(model, columns, row) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


if __name__ == "__main__":
    django.setup()
    load(Release(sys.argv[1]))
