"""Bring the data directory up to date with the code."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from . import backups, damage, new_database, privacy, wal

LARGE_DATABASE = 100 * 2**20  # bytes. A full check of more would keep a restart waiting
_UNUSED = ["*-4.js", "*-4.min.js", "ext", "htmx-2.js", "i18n", "*.md", "*.txt"]
_UNUSED += ["jquery.js", "select2.full.js", "xregexp.js"]  # the admin loads their minified copies


def check_data_dir() -> None:
    directory = settings.DATA_DIR
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data directory {directory} ({error.strerror}). "
            "Set BLACKJACK_DATA_DIR to a folder that you can write to."
        ) from None


def require_database() -> None:
    path = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not Path(path).exists():
        raise CommandError(f"There is no database at {path}. Is BLACKJACK_DATA_DIR right?")


def require_sound_database() -> None:
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not path.exists():
        return
    # SQLite would take an emptied file for a new site, whose backups would replace the real ones.
    if not path.stat().st_size and (damage.saved_copies() or wal.log_of(path).exists()):
        raise CommandError(damage.report(path, "the file is empty"))
    with connection.wrap_database_errors:
        fault = damage.find(path, quick=path.stat().st_size > LARGE_DATABASE)
    if fault:
        raise CommandError(damage.report(path, fault))


def pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    check_data_dir()
    require_sound_database()
    if connection.vendor == "postgresql":  # machines that start together take turns
        connection.cursor().execute("SET lock_timeout = 0; SELECT pg_advisory_lock(21)")
    if not connection.introspection.table_names():
        new_database.create()
    elif pending_migrations():
        if connection.vendor == "sqlite":
            stamp = f"{timezone.now():%Y%m%d-%H%M%S}"
            backups.copy_to(settings.DATA_DIR / f"before-upgrade-{stamp}.sqlite3")
        call_command("migrate", interactive=False, verbosity=0)
    if connection.vendor == "postgresql":
        connection.close()  # which lets go of the lock


def collect_static() -> None:
    """Hash and compress the static files, unless they are as they were last time."""
    digest = hashlib.sha256(django.get_version().encode())
    for finder in finders.get_finders():
        for path, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            with storage.open(path) as file:
                digest.update(path.encode() + file.read())
    folder = settings.DATA_DIR / "static"
    stamp = folder / "collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        _empty_static(folder)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
        stamp.write_text(digest.hexdigest())
        privacy.make_existing_files_private(settings.DATA_DIR)  # Django ignores the umask


def _empty_static(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    if any(folder.iterdir()) and not privacy.holds_our_static_files(folder):
        raise CommandError(
            f"{folder} holds files that are not the site's, and the site needs that folder. "
            "Move them, or set BLACKJACK_DATA_DIR to another folder."
        )
    (folder / "collected").write_text("")  # marks it as ours, even if collecting is cut short
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != "collected":
            path.unlink()
