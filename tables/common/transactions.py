import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, QuerySet

from tables.models import Player, Table

_sqlite_writer = threading.RLock()  # work that follows a commit may write again
in_a_service = ContextVar("in_a_service", default=False)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite, threads queue here: its own busy handler sleeps and retries."""
    # Inside a transaction we already hold SQLite's lock, and must not wait on one who wants it.
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    outside = in_a_service.set(True)
    try:
        with _sqlite_writer if queue else nullcontext(), transaction.atomic():
            yield
    finally:
        in_a_service.reset(outside)


def limit_waiting(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """A row that something else holds locked must not hold up a thread for ever. It is set once
    connected, since PgBouncer refuses it among a connection's options."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SELECT set_config('lock_timeout', '3s', false) "
            "WHERE current_setting('lock_timeout') = '0'"
        )


def give_way() -> None:
    """Call between a long job's transactions, or it would take the lock straight back."""
    time.sleep(0.005)


def lock_players(ids: Iterable[int]) -> dict[int, Player]:
    """Lock at once all whom the change may touch, in order of id, which rules out deadlock."""
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=list(ids))
    return {player.pk: player for player in players.order_by("pk")}


def lock_tables(tables: QuerySet[Table]) -> list[int]:
    """For a change made without loading them. Every process will read them afresh."""
    with writing():
        locked = Table.objects.filter(pk__in=tables.values("pk")).select_for_update(no_key=True)
        ids = list(locked.order_by("pk").values_list("pk", flat=True))
        raised = {name: F(name) + 1 for name in ("version", "feed_version")}
        Table.objects.filter(pk__in=ids).update(**raised)
    return ids
