"""python -m tests.benchmarks.start CHECKOUT: the wait for the first page, here and in an earlier
release, in turns. A first start has an empty data directory, and a later one has the same again."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from ..servers import NO_AUTHORITIES, PATIENCE, ROOT, ProcessServer


class Start(NamedTuple):
    """Seconds, from launching `serve` until GET / has answered."""

    wait: float
    cpu: float  # of the server and its solver


def start(checkout, data_dir):
    program = sys.executable, checkout / "manage.py"
    launched = time.perf_counter()
    with ProcessServer(data_dir, program=program, PYTHONPATH=str(checkout)) as server:
        page = httpx.get(server.url, timeout=PATIENCE, trust_env=False, verify=NO_AUTHORITIES)
        wait = time.perf_counter() - launched
        process = psutil.Process(server.process.pid)
        used = [each.cpu_times() for each in (process, *process.children(recursive=True))]
        assert page.status_code == 200
        server.stop()
    return Start(wait, sum(times.user + times.system for times in used))


def first_and_later(checkout):
    with tempfile.TemporaryDirectory() as folder:
        first, later = (start(checkout, Path(folder, "data")) for _ in range(2))
    print(f"{checkout.name}: first {first.wait:.2f} s, later {later.wait:.2f} s")
    return {"first": first, "later": later}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    checkouts = options.checkout.resolve(), ROOT
    with tempfile.TemporaryDirectory() as bytecode:
        # Both sides run compiled, as an installed site does, and neither checkout is written to.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        print("Not counted, since Python compiles the code:")
        for checkout in checkouts:
            first_and_later(checkout)
        print("Counted:")
        turns = [[first_and_later(each) for each in checkouts] for _ in range(options.turns)]
    for which in ("first", "later"):
        for name in Start._fields:
            then, now = (
                statistics.median(getattr(starts[which], name) for starts in side)
                for side in zip(*turns, strict=True)
            )
            figures = f"{then:.2f} s then, {now:.2f} s now, ×{now / then:.2f}"
            print(f"{which} start, median {name}: {figures}")


if __name__ == "__main__":
    main()
