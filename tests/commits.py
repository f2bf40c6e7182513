"""Most tests run in one transaction that is rolled back, which is far quicker than emptying every
table. Nothing ever commits there, so Django would never run an `on_commit` callback."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from django.db.models.sql.compiler import SQLCompiler

from tables.contests.tournaments import views as tournament_views
from tables.play import members
from tables.play.services import changes, presence
from tables.play.snapshot import snapshots
from tables.room import scene


@contextmanager
def imitated(connection):
    """Run the callbacks when they would run if the blocks that are open now were not there."""
    depth = len(connection.atomic_blocks)
    leave, defer = transaction.Atomic.__exit__, connection.on_commit

    def run_if_outermost():
        if len(connection.atomic_blocks) == depth and connection.run_on_commit:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(connection, "validate_no_atomic_block", lambda: None)
                connection.run_and_clear_commit_hooks()

    def leave_and_run(block, *error):
        leave(block, *error)  # a rollback drops the block's callbacks
        if transaction.get_connection(block.using) is connection:
            run_if_outermost()

    def defer_and_run(func, robust=False):
        defer(func, robust)
        run_if_outermost()

    def as_sql(compiler, *args, compile_=SQLCompiler.as_sql, **options):
        """PostgreSQL refuses a row lock outside a transaction, which the test's own would hide."""
        outside = compiler.connection is connection and len(connection.atomic_blocks) == depth
        assert not (compiler.query.select_for_update and outside), "a lock outside a transaction"
        return compile_(compiler, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLCompiler, "as_sql", as_sql)
        patch.setattr(transaction.Atomic, "__exit__", leave_and_run)
        patch.setattr(connection, "on_commit", defer_and_run)
        # A worker closes its connection between jobs, which would end the test's transaction.
        patch.setattr(connection, "close", lambda: None)
        yield


def forget_cached_tables():
    """After a rollback, a token and version may come round again for another state."""
    for recent in (snapshots, changes._games, scene._scenes):
        recent._kept.clear()
    tournament_views._read.cache_clear()
    members._mark_once.cache_clear()
    presence._mark_once.cache_clear()
