"""For commands that work on a second database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler


@contextmanager
def as_default(config: dict[str, Any]) -> Iterator[None]:
    """Migrations, services and the audit know only the default database."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual


def is_in_use(path: Path) -> bool:
    """Any server keeps its SQLite file open, and then no one else can have it alone."""
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=1)) as alone:
            alone.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.Error as error:  # a damaged file is not in use
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def require_stopped(path: Path) -> None:
    if is_in_use(path):
        raise CommandError(
            f"The site is running, or something else has {path} open. Stop it first."
        )
