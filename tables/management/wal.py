"""SQLite keeps its newest changes in a write-ahead log, `<database>-wal`.

An orderly stop folds the log into the database. A crash leaves it, and SQLite then applies it to
whatever file has the database's name, even a backup that was copied there since.
"""

import gc
import secrets
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from django.db import connections
from django.utils import timezone

from tables.live.worker import Worker

from . import damage, signals

WORKER_PATIENCE = 5  # seconds. Docker allows ten for a stop
# Places in the header of a SQLite file: https://www.sqlite.org/fileformat.html
HEADER_SIZE, JOURNAL_MODE, USER_VERSION = 100, slice(18, 20), slice(60, 64)
WITHOUT_A_LOG = b"\1\1"


def log_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-wal")


def _run_file(database: Path) -> Path:
    return Path(f"{database.resolve()}-run")


def mark_this_run(database: Path) -> None:
    """Put one random number in the database and beside it. No earlier copy has that number."""
    number = 1 + secrets.randbelow(2**31 - 1)
    with suppress(OSError, sqlite3.Error), closing(sqlite3.connect(database)) as line:  # full disk
        _run_file(database).unlink(missing_ok=True)
        line.execute(f"PRAGMA user_version = {number}")
        _, changes, folded_in = line.execute("PRAGMA wal_checkpoint").fetchone()
        if folded_in == changes >= 0:
            _run_file(database).write_text(str(number))


def is_from_another_file(database: Path) -> bool:
    """Whether the log beside this database was left by one that has since been replaced.

    Ask before connecting: closing any handle on a file drops this process's locks on it.
    """
    try:
        if not log_of(database).stat().st_size:
            return False
        with database.open("rb") as file:
            header = file.read(HEADER_SIZE)
        if not header.startswith(damage.SQLITE_MAGIC):  # damaged, so the log may well be its own
            return False
        if header[JOURNAL_MODE] == WITHOUT_A_LOG:  # as all of the site's own backups are
            return True
        return int(_run_file(database).read_text()) != int.from_bytes(header[USER_VERSION])
    except (OSError, ValueError):
        return False


def put_aside(database: Path, *, log_only: bool = False) -> Path:
    """Rename the log, and the database with it. Gives the database's new name."""
    database = database.resolve()
    aside = database.with_name(f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    with suppress(FileNotFoundError):
        log_of(database).rename(log_of(aside))
    Path(f"{database}-shm").unlink(missing_ok=True)  # only an index, which SQLite makes again
    if database.exists() and not log_only:
        database.rename(aside)
    forget_an_ended_run(database)
    return aside


def forget_an_ended_run(database: Path) -> None:
    with suppress(OSError):
        if not log_of(database).exists():
            _run_file(database).unlink()


def fold_in(database: Path) -> None:
    """Call at exit. SQLite removes the log as the last connection of any process closes."""
    signals.ignore_further_stops()
    workers = [thread for thread in threading.enumerate() if isinstance(thread, Worker)]
    for worker in workers:
        worker.stopping.set()
    for worker in workers:
        worker.join(WORKER_PATIENCE)
    connections.close_all()
    gc.collect()  # closes the connections of threads that have ended
    with suppress(OSError, sqlite3.Error):
        # SQLite would delete the log of an emptied file, and that may be all that is left.
        if log_of(database).exists() and database.stat().st_size:
            with closing(sqlite3.connect(database)) as line:
                line.execute("PRAGMA wal_checkpoint")  # holds up no one else who has it open
    forget_an_ended_run(database)
