"""python -m tests.benchmarks.live_chances: whether live win chances slow a move down.

Matches of five run side by side, and each that ends is replaced. Their hosts turn the chances on
and off together, several times over, so that both settings meet the same rounds and the same noise.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from .. import load
from ..servers import ProcessServer
from .load import EVERY, allow_many_connections

MOST_SLOWER = 0.1
STEPS_IN_A_ROUND = 12  # five bets, and about seven moves


class Match(load.Table):
    bet = 10

    def __init__(self, port, seed, delays):
        super().__init__(port, seed)
        self.delays, self.awaited_since = delays, None

    def see(self, player, html):
        """Also notes how long after its table a figure comes."""
        super().see(player, html)
        if player is not self.players[0] or b'id="standings"' not in html:
            return
        if self.awaited_since and b'class="chance"' in html:
            self.delays.append(1000 * (time.perf_counter() - self.awaited_since))
        self.awaited_since = time.perf_counter() if b"data-awaited" in html else None

    @property
    def has_ended(self):
        return b"/rematch/" in self.players[0].controls

    async def post(self, action, **data):
        await self.players[0].request(f"{self.path}{action}/", data)


class Evening:
    def __init__(self, port, rounds):
        self.port, self.rounds, self.opened = port, rounds, 0
        self.chances, self.timing = "off", False
        self.times, self.delays = {"on": [], "off": []}, []
        self.running = set()

    async def start_match(self):
        self.opened += 1
        match = Match(self.port, self.opened, self.delays)
        await match.open(format="match", rounds=self.rounds, seats=5, clock=120, quick="on")
        self.running.add(match)
        await match.post("chances", **{self.chances: ""})
        await match.post("start", go="")
        return match, await load.follow([match])

    async def keep_playing(self, head_start, under_way):
        """The first match hurries through some steps, so that not all are in the same round."""
        while True:
            match, viewers = await self.start_match()
            try:
                while not match.has_ended:
                    if head_start <= 0:
                        under_way.set()
                    await asyncio.sleep(0.5 if head_start > 0 else match.random.uniform(1, 3))
                    setting = self.timing and self.chances
                    if taken := await match.step():
                        head_start -= 1
                        if setting:
                            self.times[setting].append(1000 * taken)
            finally:
                self.running.remove(match)
                await load.stop(viewers)
                for player in match.players:
                    player.hang_up()

    async def time_moves(self, chances, seconds):
        self.chances, self.timing = chances, False
        await asyncio.gather(*(match.post("chances", **{chances: ""}) for match in self.running))
        await asyncio.sleep(EVERY)
        self.timing = True
        await asyncio.sleep(seconds)


async def run(port, options):
    evening, steps = Evening(port, options.rounds), options.rounds * STEPS_IN_A_ROUND
    under_way = [asyncio.Event() for _ in range(options.matches)]
    async with asyncio.TaskGroup() as group:
        tables = []
        for number, event in enumerate(under_way):
            head_start = number * steps // options.matches
            tables.append(group.create_task(evening.keep_playing(head_start, event)))
            await asyncio.sleep(0.1)
        for event in under_way:
            await event.wait()
        for chances in ("off", "on", "on", "off") * options.laps:
            await evening.time_moves(chances, options.seconds)
        for table in tables:
            table.cancel()
    return evening


def _spread(milliseconds):
    cuts = statistics.quantiles(milliseconds, n=100)
    return f"p50 {cuts[49]:.2f} ms, p99 {cuts[98]:.0f} ms"


def report(evening):
    p50 = {}
    for chances, times in evening.times.items():
        p50[chances] = statistics.median(times)
        print(f"Chances {chances}: {len(times)} moves, {_spread(times)}")
    print(f"{len(evening.delays)} figures followed their table: {_spread(evening.delays)}")
    slower = p50["on"] / p50["off"] - 1
    print(f"With chances on, the p50 differs by {slower:+.1%}. The limit is +{MOST_SLOWER:.0%}")
    return slower


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=80)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=10, help="between switches")
    parser.add_argument("--laps", type=int, default=4, help="each is off, on, on, off")
    options = parser.parse_args()
    allow_many_connections()
    print(f"{options.matches} matches of {options.rounds} rounds, {time.strftime('%F')}")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessServer(Path(folder, "data"), BLACKJACK_ADDRESS_ALLOWANCE="1000") as server,
    ):
        longest = 300 + 20 * options.rounds + 8 * options.laps * (options.seconds + EVERY)
        evening = asyncio.run(asyncio.wait_for(run(server.port, options), longest))
        assert "ERROR" not in server.output, server.output
    raise SystemExit(report(evening) > MOST_SLOWER)


if __name__ == "__main__":
    main()
