import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from setwithfriends import schema


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if schema.is_empty():
            raise CommandError(schema.no_site())
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Can't create {file}: {error.strerror}.") from error
        try:
            with connection.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
                connection.connection.backup(copy)
        except BaseException:
            # Part of a backup would pass for a whole one.
            file.unlink()
            raise
        self.stdout.write(f"Saved {file}.")
