from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction

from tables.management import copying, databases, postgres_url, preparation

SOURCE = "source"


class Command(BaseCommand):
    help = "Copy the site from SQLite into an empty PostgreSQL database, with the site stopped."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="such as postgres://user:password@host/name")

    def handle(self, *, url: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies from SQLite. Set DATABASE_URL only after the copy.")
        target = postgres_url.read(url.strip(), "The address")
        if not target["NAME"]:
            raise CommandError("The address names no database: end it with /name.")
        preparation.require_database()
        databases.require_stopped(Path(connection.settings_dict["NAME"]))
        connections[SOURCE] = connections[DEFAULT_DB_ALIAS].copy(SOURCE)
        try:
            with databases.as_default(target):
                _require_empty()
            self._audit("SQLite")
            with databases.as_default(target), transaction.atomic():  # a failure leaves it empty
                call_command("migrate", interactive=False, verbosity=0)
                rows = copying.copy_from(SOURCE)
                self._audit("PostgreSQL")
        except (CommandError, DatabaseError) as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise CommandError(f"{cause}. Nothing was copied.") from None
        finally:
            connections[SOURCE].close()
        self.stdout.write(
            f"Copied {rows:,} rows. Now set DATABASE_URL to that address, and start the site."
        )

    def _audit(self, name: str) -> None:
        self.stdout.write(f"Auditing {name}.")
        call_command("audit", stdout=self.stdout)


def _require_empty() -> None:
    name = connection.settings_dict["NAME"]
    try:
        tables = connection.introspection.table_names()
    except DatabaseError as error:
        raise CommandError(f"Cannot reach the database {name}: {error}") from None
    if tables:
        raise CommandError(f"The database {name} is not empty: it has {tables[0]}. Make a new one.")
