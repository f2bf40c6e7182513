"""Processes keep tables in memory, and read one again when its version rises. Services see to that
themselves. After any other write, as from a shell, every table's version is raised."""

import re
from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from tables.common.transactions import in_a_service

_KEPT_IN_MEMORY = (
    "table|seat|bankroll|sitting|round|shoe|message|watcher|coaching|"
    "club|membership|claim|contest|entrant"
)
_WRITE = re.compile(
    rf'\b(into|update|delete\s+from)\s+(\S+\.)?"?tables_({_KEPT_IN_MEMORY})\b', re.IGNORECASE
)
_RAISE_ALL = "UPDATE tables_table SET version = version + 1, feed_version = feed_version + 1"


def watch(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if _after_a_write not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _after_a_write)


def pause(**signal: object) -> None:
    """While migrating, the tables' own table may be missing or half made."""
    in_a_service.set(True)


def resume(**signal: object) -> None:
    in_a_service.set(False)


def _after_a_write(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    result = execute(sql, params, many, context)
    if not in_a_service.get() and _WRITE.search(sql):
        context["connection"].connection.execute(_RAISE_ALL)
    return result
