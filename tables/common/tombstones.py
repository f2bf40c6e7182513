"""The public ids of ended challenges and deleted players, one to a line.

They are kept in a file beside the database, so that restoring a backup does not forget them."""

import os
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db import OperationalError


def _path() -> Path:
    return Path(settings.DATA_DIR, "ended-and-deleted.txt")


def read() -> set[str]:
    return set(_path().read_text(errors="replace").split()) if _path().exists() else set()


def add(public_ids: Iterable[str]) -> None:
    """They are on the disk when this returns. If not, it fails as a write to the database would."""
    # The line break comes first, in case a crash cut the last line short.
    lines = "".join(f"\n{public_id}" for public_id in public_ids)
    try:
        with _path().open("a") as file:
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OperationalError(f"Cannot write {_path()}: {error.strerror}") from error
