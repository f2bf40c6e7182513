import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from . import damage

DRAFT = ".unfinished-"


def copy_to(target: Path) -> None:
    """A consistent copy, taken during play. An older copy is replaced only by a sound new one."""
    live = Path(connection.settings_dict["NAME"])
    try:
        if target.exists():
            with target.open("rb") as old:
                start = old.read(len(damage.SQLITE_MAGIC))
                if target.samefile(live) or not damage.SQLITE_MAGIC.startswith(start):
                    raise CommandError(f"{target} is not an older backup, so it is left alone.")
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=target.parent) as folder:
            draft = Path(folder, "copy")
            draft.touch(mode=0o600)  # it holds live seeds
            with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # so that the one file is all of it
            if fault := damage.find(draft):
                raise _damaged(target, fault)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if damage.is_damage(error):
            raise _damaged(target, str(error)) from None
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(f"Cannot write the backup {target}: {cause}.") from None


def _damaged(target: Path, fault: str) -> CommandError:
    report = damage.report(Path(connection.settings_dict["NAME"]), fault)
    return CommandError(f"Nothing was saved as {target}, and older backups are kept. {report}")
