"""python -m tests.benchmarks.load: what a move costs, and how long it takes to reach a table."""

import argparse
import asyncio
import os
import resource
import statistics
import tempfile
import time
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import psutil

from .. import load
from ..servers import ProcessServer

EVERY = 2  # seconds between one table's moves


Figures = namedtuple("Figures", "p50 p99 cpu kilobytes")


class Meter:
    def __init__(self, server):
        self.process, self.port = psutil.Process(server.process.pid), server.port

    def cpu_ms(self):
        return 1000 * sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return self.process.memory_info().rss / 2**20

    def held(self):
        files = sum(file.path.endswith(".sqlite3") for file in self.process.open_files())
        lines = sum(line.laddr.port != self.port for line in self.process.net_connections())
        return f"{self.process.num_threads()} threads, {files + lines} database connections"


async def bare_request_ms(meter, count, pause):
    """Through the same router and middleware, to a view that does nothing."""
    client, before = load.Client(meter.port), meter.cpu_ms()
    for _ in range(count):
        await client.request("/t/none/stream/", {"empty": ""})
        await asyncio.sleep(pause)
    return (meter.cpu_ms() - before) / count


async def play(meter, tables, seconds, how=load.Table.watch):
    viewers = await load.follow(tables, how)
    await asyncio.gather(*(table.play(2 * EVERY, EVERY) for table in tables))
    players = [player for table in tables for player in table.players]
    for player in players:
        player.received = 0
    before = meter.cpu_ms()
    each = await asyncio.gather(*(table.play(seconds, EVERY) for table in tables))
    times = [1000 * taken for table in each for taken in table]
    cpu, cuts = (meter.cpu_ms() - before) / len(times), statistics.quantiles(times, n=100)
    sent = sum(player.received for player in players) / len(times) / 1000
    await load.stop(viewers)
    print(
        f"{5 * len(tables)} players, {'streams' if how is load.Table.watch else 'held polls'}: "
        f"{len(times)} moves, p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, "
        f"{cpu:.2f} ms of CPU and {sent:.1f} KB a move, {meter.megabytes():.0f} MB"
    )
    return Figures(cuts[49], cuts[98], cpu, sent)


async def visit(meter, table, seconds):
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for _ in load.Client(meter.port).stream(table.path):
                pass


async def idle_streams(meter, tables, count=2000):
    before, held, viewers = meter.megabytes(), meter.held(), []
    for number in range(count):
        viewers.append(load.Client(meter.port).stream(tables[number % len(tables)].path))
        await anext(viewers[-1])
    await asyncio.sleep(6)
    each = 1024 * (meter.megabytes() - before) / count
    print(f"{count} idle streams: {each:.0f} KB each; {meter.held()} (before: {held})")
    for viewer in viewers:
        await viewer.aclose()


async def soak(meter, tables, minutes):
    async def come_and_go(table):
        while True:
            await visit(meter, table, 1 + 9 * table.random.random())

    viewers = await load.follow(tables) + [asyncio.create_task(come_and_go(t)) for t in tables]
    for minute in range(1, minutes + 1):
        await asyncio.gather(*(table.play(60, EVERY) for table in tables))
        print(f"minute {minute}: {meter.megabytes():.1f} MB, {meter.held()}")
    await load.stop(viewers)


async def run(meter, options):
    tables = await load.open_tables(meter.port, options.players // 5)
    if options.soak:
        return await soak(meter, tables, options.soak)
    if options.only_streams:
        return await play(meter, tables, options.seconds)
    await idle_streams(meter, tables)
    floors = [await bare_request_ms(meter, 3000, 0)]
    move = (await play(meter, tables, options.seconds)).cpu
    floors.append(await bare_request_ms(meter, 3000, 0))
    spaced = await bare_request_ms(meter, 600, EVERY / len(tables))
    floor = statistics.mean(floors)
    print(f"A bare request, back to back: {floor:.2f} ms. A move is ×{move / floor:.1f}")
    print(f"A bare request, as often as a move: {spaced:.2f} ms. A move is ×{move / spaced:.1f}")
    return await play(meter, tables, options.seconds / 2, load.Table.hold)


def allow_many_connections():
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 20_000), hard))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--only-streams", action="store_true", help="to find the most it holds")
    parser.add_argument("--soak", type=int, metavar="MINUTES", help="watch memory instead")
    options = parser.parse_args()
    allow_many_connections()
    database = os.environ.get("TEST_DATABASE_URL", "")
    settings = {"DATABASE_URL": database, "BLACKJACK_ADDRESS_ALLOWANCE": "1000"}
    print(f"{'PostgreSQL' if database else 'SQLite'}, one process, {time.strftime('%F')}")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(Path(folder, "data"), **settings) as server,
    ):
        longest = 600 + 3 * options.seconds + 90 * (options.soak or 0)
        asyncio.run(asyncio.wait_for(run(Meter(server), options), longest))
        assert "ERROR" not in server.output, server.output


if __name__ == "__main__":
    main()
