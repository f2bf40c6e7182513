"""The solver's own process. It runs at a low priority, so that it holds up no table."""

import os
import signal
from collections.abc import Callable
from typing import TypeVar

from loky import ProcessPoolExecutor

from tables.engine.rules import Rules
from tables.odds.solver import Solution, solve

TIME_LIMIT = 60  # seconds; a rule set takes about one
IDLE = 30  # seconds, after which the process gives its memory back

T = TypeVar("T")


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this
    if hasattr(os, "nice"):
        os.nice(10)


class SolverProcess:
    """Starts when it is needed. Unlike the standard pool, loky's can kill a worker that hangs."""

    def __init__(self) -> None:
        self.pool: ProcessPoolExecutor | None = None

    def solve(self, rules: Rules) -> Solution:
        return self.run(solve, rules)

    def run(self, job: Callable[..., T], *args: object) -> T:
        pool = self.pool = self.pool or ProcessPoolExecutor(
            1, timeout=IDLE, initializer=_settle_in, env={"OPENBLAS_NUM_THREADS": "1"}
        )
        try:
            done: T = pool.submit(job, *args).result(TIME_LIMIT)
        except Exception:
            self.stop()
            raise
        return done

    def stop(self) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(kill_workers=True)
