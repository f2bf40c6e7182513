"""Kill the real server under load, again and again."""

import asyncio
import random
import signal
import sqlite3
from collections import Counter
from contextlib import closing, suppress

from .. import load
from ..servers import ProcessServer, blackjack

STORED = """
    SELECT t.token, t.version,
        (SELECT COALESCE(SUM(json_array_length(r.movers)), 0)
            FROM tables_round r WHERE r.table_id = t.id),
        (SELECT COUNT(*) FROM tables_transfer x JOIN tables_bankroll b ON b.id = x.bankroll_id
            WHERE b.table_id = t.id AND x.kind = 'bet' AND x.round_id IS NULL)
    FROM tables_table t
"""


async def play_flat_out(table):
    with suppress(*load.GONE):
        while True:
            if not await table.step():
                await asyncio.sleep(0.02)


async def until_each_has_moved(tables):
    counts = [len(table.acknowledged) for table in tables]
    while any(len(table.acknowledged) == n for table, n in zip(tables, counts, strict=True)):
        await asyncio.sleep(0.01)


def check_nothing_acknowledged_is_missing(server, tables, kills):
    with closing(sqlite3.connect(server.data_dir / "blackjack.sqlite3")) as database:
        stored = {f"/t/{token}/": rest for token, *rest in database.execute(STORED)}
    for table in tables:
        version, moves, bets = stored[table.path]
        told = Counter(action for action, _ in table.acknowledged)
        assert version >= table.acknowledged[-1][1]
        # Each kill may also have caught one change that was committed but not yet answered.
        assert told["move"] <= moves <= told["move"] + kills
        assert told["bet"] <= bets <= told["bet"] + kills


async def kill_repeatedly(server, kills):
    tables, rng = await load.open_tables(server.port, 6, clock="none"), random.Random(0)
    for kill in range(1, kills + 1):
        viewers = await load.follow(tables)
        playing = [asyncio.create_task(play_flat_out(table)) for table in tables]
        await until_each_has_moved(tables)  # every round resumes
        await asyncio.sleep(rng.random() * 0.7)
        server.stop(signal.SIGKILL)
        await load.stop(viewers + playing)
        for table in tables:
            for player in table.players:
                player.hang_up()
        server.start()
        check_nothing_acknowledged_is_missing(server, tables, kill)
        audit = blackjack("audit", data_dir=server.data_dir)
        assert audit.returncode == 0, audit.stdout
    return sum(len(table.acknowledged) for table in tables)


def survive(data_dir, kills):
    with ProcessServer(data_dir, BLACKJACK_ADDRESS_ALLOWANCE="100") as server:
        return asyncio.run(asyncio.wait_for(kill_repeatedly(server, kills), 60 * kills))
