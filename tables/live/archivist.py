import logging
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, close_old_connections, connection
from django.utils import timezone

from tables.common import rates
from tables.common.refusals import TooFast
from tables.management import backups, privacy
from tables.upkeep.overview import backup_failure_file

from .worker import Worker

log = logging.getLogger(__name__)

# Counted in the database, so that of several processes one takes the turn.
ATTEMPTS = rates.Rate("daily backups", 1, 3600, code="backups")


class Archivist(Worker):
    """Backs SQLite up once a day. It only reads, so no move waits for it."""

    def __init__(self) -> None:
        super().__init__(pause=60)

    def run(self) -> None:
        self.stopping.wait(self.pause)  # starting up has the disk to itself
        super().run()

    def work(self) -> None:
        day = timezone.localdate()
        target = settings.DATA_DIR / "backups" / f"daily-{day}.sqlite3"
        try:
            if not target.exists():
                close_old_connections()
                rates.count(ATTEMPTS, day)
                _back_up(target)
                backup_failure_file().unlink(missing_ok=True)
        except TooFast:
            pass
        except (CommandError, Error, OSError) as error:
            log.error("The daily backup failed: %s", error)
            with suppress(OSError):  # a full disk still takes an empty file, which is enough
                backup_failure_file().write_text(str(error), encoding="utf-8")


def _back_up(target: Path) -> None:
    folder = target.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{backups.DRAFT}*"):  # the site stopped half way
        shutil.rmtree(draft)
    if shutil.disk_usage(folder).free < 2 * Path(connection.settings_dict["NAME"]).stat().st_size:
        raise CommandError(f"{folder} has too little room, and a full disk would stop play.")
    backups.copy_to(target)  # raises unless the copy is sound, and then no older one goes
    others = sorted(set(folder.glob(privacy.DAILY_BACKUPS)) - {target}, reverse=True)
    for old in others[settings.DAILY_BACKUPS - 1 :]:
        old.unlink()
    log.info("Saved %s", target)
