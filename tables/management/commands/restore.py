import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from tables.management import databases, preparation, wal
from tables.upkeep import restoring
from tables.upkeep.overview import backup_failure_file


class Command(BaseCommand):
    help = "Put a SQLite backup in place, with the site stopped. The old database is kept aside."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. For PostgreSQL, use pg_restore.")
        preparation.check_data_dir()
        live = Path(connection.settings_dict["NAME"]).resolve()
        databases.require_stopped(live)
        try:
            with tempfile.TemporaryDirectory(dir=live.parent) as folder:
                draft = Path(folder, "draft")
                _copy(file, draft)
                closed = self._make_ready(file, draft)
                databases.require_stopped(live)
                aside = wal.put_aside(live)
                draft.replace(live)
                backup_failure_file().unlink(missing_ok=True)  # it was about the old database
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror or error}.") from None
        self.stdout.write(f"Restored {file}.")
        if closed:
            self.stdout.write(f"Challenges closed, since their cards may be known: {closed:,}.")
        if aside.exists():
            self.stdout.write(f"The database that it replaced is now {aside}.")

    def _make_ready(self, file: Path, draft: Path) -> int:
        """Gives the number of challenges that it closed."""
        with databases.as_default(connection.settings_dict | {"NAME": draft}):
            try:
                _check_version(file)
                call_command("migrate", interactive=False, verbosity=0)
                call_command("audit", stdout=self.stdout)
                closed = restoring.end_open_challenges()
                restoring.honour_tombstones()
                return closed
            except (CommandError, DatabaseError) as error:
                raise CommandError(f"{str(error).rstrip('.')}. Nothing was restored.") from None


def _copy(file: Path, draft: Path) -> None:
    draft.touch(mode=0o600)  # it holds live seeds
    shutil.copyfile(file, draft)
    if wal.log_of(file).exists() and not wal.is_from_another_file(file):
        # A copy made by hand has its last moves there.
        shutil.copyfile(wal.log_of(file), wal.log_of(draft))
    try:
        with closing(sqlite3.connect(draft)) as copy:
            (state,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            copy.execute("SELECT 1 FROM django_migrations, tables_transfer LIMIT 1")
    except sqlite3.Error as error:
        state = str(error)
    if state != "ok":
        cause = state.splitlines()[-1]
        raise CommandError(f"{file} is not a whole backup of a blackjack site ({cause}).")


def _check_version(file: Path) -> None:
    loader = MigrationLoader(connection)
    if any(key[0] == "tables" for key in loader.applied_migrations.keys() - loader.graph.nodes):
        raise CommandError(f"{file} is from a later version of the site: upgrade first.")
