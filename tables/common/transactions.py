import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from tables.models import Player

_sqlite_writer = threading.RLock()  # work that follows a commit may write again


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite, threads queue here: its own busy handler sleeps and retries."""
    # Inside a transaction we already hold SQLite's lock, and must not wait on one who wants it.
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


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
