"""The one way to change a table: lock, check, apply, save, notify."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Table
from tables.play.cache import Recent, version_of
from tables.play.game import Game, load
from tables.play.snapshot import Snapshot, snapshot_of, snapshots
from tables.play.steps import flow, rewinding, saving

P = ParamSpec("P")

CHANNEL = "blackjack"
PROCESS = secrets.token_hex(4)
table_changed = Signal()  # sent after the commit, with `snapshot`
_games: Recent[Game] = Recent()


def table_service(
    change: Callable[Concatenate[Game, P], None],
) -> Callable[Concatenate[str, P], Snapshot]:
    """Callers pass a table's token and get its new snapshot. The function gets the locked game."""

    @wraps(change)
    def service(token: str, /, *args: P.args, **kwargs: P.kwargs) -> Snapshot:
        with writing():
            # The game is taken, and put back only once committed: a failure leaves it half changed.
            game = _games.get(token, version_of(token, lock=True), take=True) or load(token)
            game.now = timezone.now()
            rewinding.follow_the_clock(game)
            change(game, *args, **kwargs)
            flow.advance(game)
            saving.save(game)
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{PROCESS} {token}"])
        snapshot = snapshot_of(game)
        afterwards, game.afterwards = game.afterwards, []
        for job in afterwards:  # first, so that a match's last cards come with its result
            transaction.on_commit(job, robust=True)  # the change stands, even if this fails
        transaction.on_commit(lambda: _committed(game, snapshot))
        return snapshot

    return service


@table_service
def refresh(game: Game) -> None:
    """Let an outdated table do what now follows by itself, and tell its watchers."""


def _committed(game: Game, snapshot: Snapshot) -> None:
    _games.keep(snapshot.token, snapshot.version, game)
    snapshots.keep(snapshot.token, snapshot.version, snapshot)
    table_changed.send(Table, snapshot=snapshot)
