"""python -m tests.benchmarks.against CHECKOUT: a move here, and in an earlier release, in turns."""

import argparse
import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

from .. import load
from ..servers import ROOT, ProcessServer
from .load import Figures, Meter, allow_many_connections, play


async def turn(server, options):
    begin = load.Table.start_a_match if options.matches else load.Table.open
    tables = [await begin(load.Table(server.port, seed)) for seed in range(options.players // 5)]
    return await play(Meter(server), tables, options.seconds)


def measure(checkout, options):
    program = sys.executable, checkout / "manage.py"
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(
            Path(folder, "data"), program=program, BLACKJACK_ADDRESS_ALLOWANCE="1000"
        ) as server,
    ):
        print(f"{checkout.name}: ", end="")
        return asyncio.run(asyncio.wait_for(turn(server, options), 300 + options.seconds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--matches", action="store_true", help="in place of open tables")
    options = parser.parse_args()
    allow_many_connections()
    earlier = options.checkout.resolve()
    turns = [(measure(earlier, options), measure(ROOT, options)) for _ in range(options.turns)]
    for name in Figures._fields:
        then, now = (
            statistics.median(getattr(figures, name) for figures in side)
            for side in zip(*turns, strict=True)
        )
        print(f"median {name}: {then:.1f} then, {now:.1f} now, ×{now / then:.2f}")


if __name__ == "__main__":
    main()
