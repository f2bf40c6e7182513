"""Work that is done once, and shared by a run's workers and the servers that they start."""

import hashlib
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

STARTUP = Path(__file__).with_name("startup")
BETWEEN_RUNS = Path(__file__).parents[1] / ".tests_cache"


@contextmanager
def for_this_run():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as own:
        os.environ.setdefault("TEST_RUN_FOLDER", own)  # a worker has inherited the run's
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server compiles the site again
        # The solver's process is given this path. First, as Debian has a sitecustomize of its own.
        sys.path.insert(0, str(STARTUP))
        yield


def made_once(name, make):
    """The folder that `make` filled, in this worker or another."""
    return _filled(Path(os.environ["TEST_RUN_FOLDER"], name), make)


def made_from(sources, make):
    """The same, but it lasts from run to run, until one of the files in `sources` changes."""
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    BETWEEN_RUNS.mkdir(exist_ok=True)
    return _filled(BETWEEN_RUNS / digest.hexdigest(), make)


def _filled(folder, make):
    with closing(sqlite3.connect(folder.with_suffix(".lock"), timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")  # a lock on a file that works on Windows too
        if not folder.exists():
            make(draft := Path(tempfile.mkdtemp(dir=folder.parent)))
            shutil.move(draft, folder)
    return folder
