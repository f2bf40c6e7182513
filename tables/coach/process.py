"""The server's end of the solver's process, whose own end is `worker.py`."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

TIME_LIMIT = 60  # seconds; a rule set takes about one
IDLE = 120  # seconds, after which the process gives its memory back
LOOK_EVERY = 0.5

T = TypeVar("T")


class SolverProcess:
    """Starts when it is needed. It is one plain child, because a process pool brings helper
    processes, and all of them outlive a server that is killed."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.stops_at = 0.0
        self.lock = threading.Lock()  # a limit that has just passed must not stop the next job

    def run(self, job: Callable[..., T], *args: object) -> T:
        """For one thread at a time. Raises if the job fails, or the process hangs or dies."""
        self._stop_after(TIME_LIMIT)
        if not (child := self.child):
            child = self.child = _start()
            threading.Thread(target=self._watch, args=[child], name="Watchdog", daemon=True).start()
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(pickle.dumps((job, args)))
            child.stdin.flush()
            done: T = pickle.load(child.stdout)
        except Exception as error:
            self.stop()
            raise ChildProcessError(f"the solver ended with status {child.wait()}") from error
        self._stop_after(IDLE)
        return done

    def stop(self) -> None:
        child, self.child = self.child, None
        if child:
            with suppress(OSError), child:  # closes the pipes, though they may be broken
                child.kill()

    def _stop_after(self, seconds: float) -> None:
        with self.lock:
            self.stops_at = time.monotonic() + seconds

    def _watch(self, child: subprocess.Popen[bytes]) -> None:
        while self.child is child:
            time.sleep(LOOK_EVERY)
            with self.lock:
                if self.child is child and time.monotonic() > self.stops_at:
                    self.stop()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "tables.coach.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # so that Ctrl-C does not reach it while it is starting
    )
