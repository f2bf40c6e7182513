"""What a process keeps of a table must be what a fresh load gives."""

from contextlib import contextmanager
from contextvars import ContextVar

from tables.play.game import load
from tables.play.snapshot import snapshot as cached_snapshot
from tables.play.snapshot import snapshot_of

_put_off = ContextVar("put_off", default=None)


def compare(snapshot, **signal):
    if (waiting := _put_off.get()) is not None:
        waiting[snapshot.token] = snapshot
        return
    cached, stored = cached_snapshot(snapshot.token), snapshot_of(load(snapshot.token))
    assert _laid_open(cached) == _laid_open(stored), "the cache is out of step"


def _laid_open(snapshot):
    views = {None: snapshot.public, **snapshot.own}
    return snapshot.devices, {player: vars(view) for player, view in views.items()}


@contextmanager
def compared_at_the_end():
    """For routine steps that only set a scene: a load costs more than the service itself."""
    waiting = {}
    outer = _put_off.set(waiting)
    try:
        yield
    finally:
        _put_off.reset(outer)
    for snapshot in waiting.values():
        compare(snapshot)
