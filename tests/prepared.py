"""Work that is done once in a run, and shared by its workers and the servers that they start."""

import fcntl
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

STARTUP = Path(__file__).with_name("startup")


@contextmanager
def for_this_run():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as own:
        os.environ.setdefault("TEST_RUN_FOLDER", own)  # a worker has inherited the run's
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server compiles the site again
        sys.path.append(str(STARTUP))  # which the solver's process is given
        yield


def made_once(name, make):
    """The folder that `make` filled, in this worker or another."""
    folder = Path(os.environ["TEST_RUN_FOLDER"], name)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(draft := Path(tempfile.mkdtemp(dir=folder.parent)))
            shutil.move(draft, folder)
    return folder
