"""python -m tests.benchmarks.tournament: 49 players and a television behind one address.

The server has its default limits, and any refusal stops the run. The same players also play lone
matches of seven, before and after, and a move's cost is compared: the server's processor time, and
the time until everyone at the table has it.
"""

import argparse
import asyncio
import html
import re
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from .. import load
from ..servers import ProcessServer

PLAYERS, SEATS, MOST = 49, 7, 1.2
THINKS, POLLS = (0.6, 1.4), 2  # seconds


class Table(load.Table):
    bet = 10

    def __init__(self, players, path, seed):
        super().__init__(players[0].port, seed)
        self.players, self.path = players, path

    async def play_out(self, times):
        viewers = await load.follow([self])
        while not any(re.search(rb"data-follows|/rematch/", one.controls) for one in self.players):
            await asyncio.sleep(self.random.uniform(*THINKS))
            self.bet = self.random.choice([10, 25, 50])  # or a play-off would be likely
            if taken := await self.step():
                times.append(1000 * taken)
        await load.stop(viewers)
        for player in self.players:
            player.controls, player.shown = b"", {}


def location(head):
    return re.search(r"(?:location|hx-redirect): (\S+)", head)[1]


async def keep_open(client, address):
    """As a page that polls does, until it is sent elsewhere. Gives where."""
    asks = address
    while "hx-redirect" not in (reply := await client.request(asks))[0]:
        if found := re.search(rb'hx-get="([^"]*have=[^"]*)"', reply[1]):
            asks = html.unescape(found[1].decode())
            asks = asks if asks.startswith("/") else address + asks
        await asyncio.sleep(POLLS)
    return location(reply[0])


async def television(port, link):
    screen = load.Client(port)
    while True:
        table = (await keep_open(screen, f"{link}screen/")).removesuffix("screen/")
        async for event in screen.stream(table):
            if b"data-follows" in event:
                break
        await asyncio.sleep(6)


async def tournament(people, rounds, times, cpu):
    host = people[0]
    setup = {"name": "Host", "format": "tournament", "rounds": rounds, "clock": 120}
    link = location((await host.request("/", setup))[0])
    watching = asyncio.create_task(television(host.port, link))
    for number, person in enumerate(people):
        await person.request(f"{link}enter/", {"name": f"Player {number}"})
    waiting = [asyncio.create_task(keep_open(person, link)) for person in people]
    await asyncio.sleep(5 * POLLS)
    await host.request(f"{link}start/", {"stage": "gathering"})
    at = dict(zip(people, await asyncio.gather(*waiting), strict=True))

    async def heat(path):
        await Table([one for one in people if at[one] == path], path, path).play_out(times)
        return [asyncio.create_task(keep_open(one, link)) for one in people if at[one] == path]

    before = cpu()
    waiting = await asyncio.gather(*map(heat, set(at.values())))
    spent = cpu() - before
    await host.request(f"{link}start/", {"stage": "interval"})
    (final,) = set(await asyncio.gather(*(task for tasks in waiting for task in tasks)))
    await Table(people, final, 0).play_out(times := [])
    result = (await host.request(f"{link}results.json"))[1]
    assert result.count(b'"place"') == PLAYERS, result
    await load.stop([watching])
    return spent, times


async def matches(people, rounds, times, cpu):
    tables = []
    for first in range(0, len(people), SEATS):
        host, *guests = players = people[first : first + SEATS]
        setup = {"name": "Host", "format": "match", "rounds": rounds, "clock": 120, "seats": SEATS}
        path = location((await host.request("/", setup))[0])
        for number, guest in enumerate(guests):
            await guest.request(f"{path}sit/", {"name": f"Guest {number}"})
        await host.request(f"{path}start/", {"go": ""})
        tables.append(Table(players, path, first))
    before = cpu()
    await asyncio.gather(*(table.play_out(times) for table in tables))
    return cpu() - before


async def run(server, rounds):
    process, people = (
        psutil.Process(server.process.pid),
        [load.Client(server.port) for _ in range(PLAYERS)],
    )

    def cpu():
        return 1000 * sum(process.cpu_times()[:2])

    await matches(people, 3, [], cpu)  # to warm the caches
    lone, seven, heats = [], [], []
    spent = {"a lone match": (await matches(people[:SEATS], rounds, lone, cpu), lone)}
    in_heats, final = await tournament(people, rounds, heats, cpu)
    spent["the heats"] = in_heats, heats
    spent["seven lone matches"] = await matches(people, rounds, seven, cpu), seven
    for name, (used, times) in spent.items():
        p50 = statistics.median(times)
        print(
            f"{name}: {len(times)} moves, p50 {p50:.1f} ms, {used / len(times):.1f} ms of CPU each"
        )
    print(f"the final, until all 49 have it: p50 {statistics.median(final):.1f} ms")
    cpu_each = {name: used / len(times) for name, (used, times) in spent.items()}
    polling = cpu_each["the heats"] / cpu_each["seven lone matches"]
    print(f"With the television and the waiting phones, the heats take {polling:.2f} times the CPU")
    slower = statistics.median(heats) / statistics.median(lone)
    return max(slower, cpu_each["the heats"] / cpu_each["a lone match"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    print(f"{PLAYERS} players, {rounds} rounds, {time.strftime('%F')}")
    with tempfile.TemporaryDirectory() as folder, ProcessServer(Path(folder, "data")) as server:
        ratio = asyncio.run(asyncio.wait_for(run(server, rounds), 300 + 200 * rounds))
        assert "ERROR" not in server.output, server.output
    print(f"A move in a heat costs at most {ratio:.2f} times a lone match's. The limit is {MOST}")
    raise SystemExit(ratio > MOST)


if __name__ == "__main__":
    main()
