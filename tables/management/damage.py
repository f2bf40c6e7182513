"""Find damage in a SQLite file, and say how to recover from it."""

import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings

from .privacy import DAILY_BACKUPS

SQLITE_MAGIC = b"SQLite format 3\0"  # how every such file starts


def is_damage(error: BaseException | None) -> bool:
    """As opposed to a full disk, a lock or a permission."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def find(database: Path, *, quick: bool = False) -> str:
    """The first fault, or "". A quick look reads every page, but matches no index to its rows."""
    try:
        with closing(sqlite3.connect(database)) as line:
            check = "quick_check" if quick else "integrity_check"
            (verdict,) = line.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        verdict = error
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def saved_copies() -> list[Path]:
    """The site's own backups, the newest first."""
    daily = (settings.DATA_DIR / "backups").glob(DAILY_BACKUPS)
    copies = [*daily, *settings.DATA_DIR.glob("before-upgrade-*.sqlite3")]
    return sorted(copies, key=lambda copy: copy.stat().st_mtime, reverse=True)


def report(database: Path, fault: str) -> str:
    sound = next(filter(_is_sound, saved_copies()), None)
    file = shlex.quote(str(sound)) if sound else "FILE"
    which = "the newest sound backup" if sound else "a backup (the data directory has no sound one)"
    return (
        f"The database {database} is damaged ({fault}). To go back to {which}, run "
        f"`blackjack restore {file}` with the site stopped. That keeps the damaged file aside."
    )


def _is_sound(copy: Path) -> bool:
    try:
        return bool(copy.stat().st_size) and not find(copy)
    except (OSError, sqlite3.Error):
        return False
