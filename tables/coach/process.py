"""The server's end of the solver's process, whose own end is `worker.py`."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

TIME_LIMIT = 60  # seconds; a rule set takes about one
IDLE = 120  # seconds, after which the process gives its memory back

T = TypeVar("T")


class SolverProcess:
    """Starts when it is needed. It is one plain child, because a process pool brings helper
    processes, and all of them outlive a server that is killed."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.timer: threading.Timer | None = None

    def run(self, job: Callable[..., T], *args: object) -> T:
        """For one thread at a time. Raises if the job fails, or the process hangs or dies."""
        self._stop_after(TIME_LIMIT)
        child = self.child = self.child or _start()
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
        if self.timer:
            self.timer.cancel()
            self.timer.join()  # one that has just gone off must not stop the next job
        self.timer = threading.Timer(seconds, self.stop)
        self.timer.daemon = True
        self.timer.start()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "tables.coach.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # so that Ctrl-C does not reach it while it is starting
    )
