from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from tables.models import Bankroll, Round, Seat, Table
from tables.words.numbers import signed


def site_figures() -> dict[str, str]:
    """For the admin's front page. "Today" is in the operator's time zone."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    players_net = Bankroll.objects.aggregate(net=Sum("net", default=0))["net"]
    return {
        "Open tables": f"{Table.objects.filter(closed_at=None).count():,}",
        "Seated players": f"{Seat.objects.filter(bankroll__bot=False).count():,}",
        "Rounds today": f"{Round.objects.filter(settled_at__gte=midnight).count():,}",
        "The house's net": signed(-players_net),
    }


class BackupFailure(NamedTuple):
    at: datetime
    cause: str


def backup_failure_file() -> Path:
    """A file and not a row, since the cause may be that the database is damaged."""
    return Path(settings.DATA_DIR, "backup-failure.txt")


def backup_failure() -> BackupFailure | None:
    """Why the last daily backup failed, unless one has worked since or none is made any more."""
    if connection.vendor != "sqlite" or not settings.DAILY_BACKUPS:
        return None
    file = backup_failure_file()
    try:
        at = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        return BackupFailure(at, file.read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return None
