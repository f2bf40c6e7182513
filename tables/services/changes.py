"""The one way to change a table: lock, check, apply, save, notify."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.dispatch import Signal

from tables.models import Table
from tables.selectors.game import Game, load
from tables.selectors.snapshot import Snapshot, snapshot_of

from .steps import flow, saving
from .transactions import writing

P = ParamSpec("P")

table_changed = Signal()  # sent after the commit, with `snapshot`


def table_service(
    change: Callable[Concatenate[Game, P], None],
) -> Callable[Concatenate[str, P], Snapshot]:
    """Callers pass a table's token and get its new snapshot. The function gets the locked game."""

    @wraps(change)
    def service(token: str, /, *args: P.args, **kwargs: P.kwargs) -> Snapshot:
        with writing():
            Table.objects.select_for_update(no_key=True).values_list("pk").get(token=token)
            game = load(token)
            change(game, *args, **kwargs)
            flow.advance(game)
            saving.save(game)
        snapshot = snapshot_of(game)
        transaction.on_commit(lambda: table_changed.send(Table, snapshot=snapshot))
        return snapshot

    return service
