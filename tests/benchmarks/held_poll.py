"""python -m tests.benchmarks.held_poll: a move's time to the last of five viewers, by the stream,
and by held polls through a proxy that passes on only whole responses."""

import asyncio
import re
import statistics
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from .. import load
from ..servers import ProcessServer

TABLES, SECONDS, EVERY = 4, 30, 0.5


async def whole_message(reader):
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: (\d+)", head)
    return head + await reader.readexactly(int(length[1]) if length else 0)


async def buffer(port, from_browser, to_browser):
    from_site, to_site = await asyncio.open_connection("127.0.0.1", port)
    with suppress(asyncio.CancelledError, *load.GONE):
        while True:
            to_site.write(await whole_message(from_browser))
            to_browser.write(await whole_message(from_site))


async def run(port):
    proxy = await asyncio.start_server(partial(buffer, port), "127.0.0.1")
    ways = {
        "stream, with no proxy": (port, load.Table.watch),
        "held poll, through the proxy": (proxy.sockets[0].getsockname()[1], load.Table.hold),
    }
    for name, (through, how) in ways.items():
        tables = await load.open_tables(through, TABLES)
        viewers = await load.follow(tables, how)
        each = await asyncio.gather(*(table.play(SECONDS, EVERY) for table in tables))
        await load.stop(viewers)
        times = [1000 * taken for table in each for taken in table]
        cuts = statistics.quantiles(times, n=100)
        print(f"{name}: {len(times)} moves, p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(Path(folder, "data"), BLACKJACK_ADDRESS_ALLOWANCE="1000") as server,
    ):
        asyncio.run(asyncio.wait_for(run(server.port), 10 * SECONDS))
