from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model, QuerySet
from django.db.utils import ConnectionHandler
from django.template.defaultfilters import pluralize

from accounts.models import User

BATCH = 2000


class Command(BaseCommand):
    help = "Copy a whole SQLite site into this site's unused PostgreSQL database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        own = settings.DATA_DIR / "db.sqlite3"
        parser.add_argument(
            "file", type=Path, nargs="?", default=own, help="by default, the one in DATA_DIR"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # dumpdata would round times to milliseconds, and loaddata saves a row at a time.
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database first.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
        connections["source"] = ConnectionHandler({"default": source})["default"]
        call_command("migrate", interactive=False, verbosity=0)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database is in use already. Nothing was changed.")
        theirs, ours = (
            MigrationRecorder(c).applied_migrations() for c in (connections["source"], connection)
        )
        if theirs.keys() != ours.keys():
            raise CommandError("That file is from another version. Serve it with this one first.")

        models = apps.get_models(include_auto_created=True)
        with transaction.atomic(), connection.cursor() as cursor:
            # Migrating made permissions and words of its own, under other ids.
            call_command("flush", interactive=False, verbosity=0, inhibit_post_migrate=True)
            for model in models:
                table: QuerySet[Model] = QuerySet(model)
                rows = table.using("source").iterator(BATCH)
                while batch := list(islice(rows, BATCH)):
                    table.bulk_create(batch)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        count = User.objects.count()
        people = pluralize(count, "person,people")
        self.stdout.write(f"Imported {count:,} {people} and all that they did.")
