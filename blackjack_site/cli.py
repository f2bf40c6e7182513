"""`blackjack` and `manage.py`: Django's command line, which serves when given no command."""

import atexit
import io
import os
import sys
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from tables.management import damage, privacy, signals, wal

OFFLINE = {"replay", "odds", "indices", "simulate", "verify", "chances", "arena"}
WRITE_SOURCE = {"makemessages", "compilemessages", "makemigrations", "squashmigrations"}
HELP = {"-h", "--help", "--version"}


def main() -> None:
    program, *args = sys.argv
    if not args or (args[0].startswith("-") and args[0] not in HELP):
        args.insert(0, "serve")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the solver must leave cores for play
    if args[0] in OFFLINE:
        # With a key given, the settings never touch the data directory.
        os.environ["BLACKJACK_SECRET_KEY"] = "unused"
        os.environ["DATABASE_URL"] = ""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console cannot show every character
    if args[0] not in WRITE_SOURCE:
        privacy.make_new_files_private()
    signals.stop_in_order()
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings, to report their errors briefly)
        if args[0] not in {*OFFLINE, *HELP, "help"}:
            privacy.make_existing_files_private(settings.DATA_DIR)
            if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
                _look_after(Path(str(settings.DATABASES["default"]["NAME"])), args[0])
        execute_from_command_line([program, *args])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in args:
            raise
        where = settings.DATABASES["default"]["NAME"]
        if damage.is_damage(error.__cause__):
            sys.exit(damage.report(Path(str(where)), str(error)))
        sys.exit(f"Cannot use the database {where}: {str(error).splitlines()[0]}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as after `| head`


def _look_after(database: Path, command: str) -> None:
    """Before anything opens the SQLite file, and after everything has finished with it."""
    wal.forget_an_ended_run(database)
    if wal.is_from_another_file(database):
        if command != "restore":
            sys.exit(
                f"{database} was replaced, but {wal.log_of(database)} is left from the database "
                "before it, and would damage it. Delete that -wal file, or run "
                "`blackjack restore FILE` with the backup that you copied."
            )
        wal.put_aside(database, log_only=True)
    atexit.register(wal.fold_in, database)
