from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from tables.management import backups, preparation


class Command(BaseCommand):
    help = "Copy the SQLite database. It can run during play."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. For PostgreSQL, use pg_dump.")
        preparation.require_database()
        backups.copy_to(file)
        self.stdout.write(f"Saved {file}.")
