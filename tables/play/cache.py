"""This process's last sight of each busy table. It is used only while the database holds the same
version, so it saves the reading and never stands in for it."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

from django.db import connection

from tables.models import Table

KEPT = 512
T = TypeVar("T")


def version_of(token: str, *, lock: bool = False) -> int:
    """Raises Table.DoesNotExist. Plain SQL: the ORM would add much to the cost of a poll."""
    locking = " FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT version FROM tables_table WHERE token = %s{locking}", [token])
        row = cursor.fetchone()
    if not row:
        raise Table.DoesNotExist
    return int(row[0])


class Recent(Generic[T]):
    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[int, T]] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, token: str, version: int, value: T) -> None:
        """Only for what has been committed."""
        with self._lock:
            self._kept[token] = version, value
            self._kept.move_to_end(token)
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)

    def get(self, token: str, version: int, *, take: bool = False) -> T | None:
        with self._lock:
            found = self._kept.pop(token, None) if take else self._kept.get(token)
        return found[1] if found and found[0] == version else None

    def latest(self, token: str) -> T | None:
        """Unchecked: the database may be further on."""
        with self._lock:
            found = self._kept.get(token)
        return found[1] if found else None
