"""Bounded load on a loopback server: tables of five, over real HTTP and real streams.

It speaks HTTP by hand, since a full client would use more of the machine than the server does.
"""

import asyncio
import random
import re
import time
from contextlib import suppress
from urllib.parse import urlencode

CSRF = "c" * 32
GONE = (OSError, asyncio.IncompleteReadError)
_CONTROLS = re.compile(rb'<div id="controls".*?(?=<div id="|$)', re.S)
_REGION = re.compile(rb'<div id="([\w-]+)" class="[^"]*" data-sig="(\w+)"')
_VERSION = re.compile(rb'<data id="stamp" value="(\d+)"')
_WHO = re.compile(rb'data-who="([^"]+)"')
_DECISION = re.compile(rb'name="decision" value="([^"]+)"')


class Client:
    def __init__(self, port):
        self.port, self.cookie, self.idle = port, f"csrftoken={CSRF}", []
        self.version, self.controls, self.shown = 0, b"", {}
        self.streaming_as, self.received = "", 0

    def _head(self, path, body):
        return (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {CSRF}\r\nHX-Request: true\r\n"
            f"X-Shown: {b' '.join(self.shown.values()).decode()}\r\n"
            f"X-Streaming-As: {self.streaming_as}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body or '')}\r\n\r\n{body or ''}"
        ).encode()

    async def request(self, path, data=None):
        while self.idle and time.monotonic() - self.idle[0][2] > 20:  # before the server does
            self.idle.pop(0)[1].close()
        reader, writer, *_ = self.idle.pop() if self.idle else await self._connect()
        writer.write(self._head(path, data and urlencode(data)))
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        self.received += len(head) + len(body)
        self.idle.append((reader, writer, time.monotonic()))
        assert int(head.split()[1]) < 400, head
        if cookie := re.search(r"blackjack_player\w*=[^;]+", head):
            self.cookie += f"; {cookie[0]}"
        return head, body

    def _connect(self):
        return asyncio.open_connection("127.0.0.1", self.port, limit=2**20)

    async def stream(self, table):
        reader, writer = await self._connect()
        try:
            writer.write(self._head(f"{table}stream/", None))
            assert b" 200 " in await reader.readuntil(b"\r\n\r\n")
            while True:
                event = await reader.readuntil(b"\n\n")
                self.received += len(event)
                if not self.streaming_as and (who := _WHO.search(event)):
                    self.streaming_as = who[1].decode()
                yield event
        finally:
            self.streaming_as = ""
            writer.close()

    def hang_up(self):
        while self.idle:
            self.idle.pop()[1].close()


class Table:
    """Five players. One of them bets or moves at each step."""

    bet = 5

    def __init__(self, port, seed):
        self.players = [Client(port) for _ in range(5)]
        self.random = random.Random(seed)
        self.changed = asyncio.Event()
        self.acknowledged = []

    async def open(self, **setup):
        head, _ = await self.players[0].request("/", {"name": "Host", **setup})
        self.path = re.search(r"location: (\S+)", head)[1]
        for number, player in enumerate(self.players[1:]):
            await player.request(f"{self.path}sit/", {"name": f"Guest {number}"})
        return self

    async def start_a_match(self):
        self.bet = 10
        await self.open(format="match", rounds=30, seats=5)
        await self.players[0].request(f"{self.path}start/", {"go": ""})
        return self

    def see(self, player, html):
        if found := _VERSION.search(html):
            controls = _CONTROLS.search(html)
            player.version = int(found[1])
            player.shown.update(_REGION.findall(html))
            player.controls = controls[0] if controls else player.controls
            self.changed.set()

    async def watch(self, player):
        async for event in player.stream(self.path):
            self.see(player, event)

    async def hold(self, player):
        while True:
            address = f"{self.path}poll/?have={player.version}&wait=1"
            self.see(player, (await player.request(address))[1])

    async def until_all_see(self, version):
        while min(player.version for player in self.players) < version:
            self.changed.clear()
            await self.changed.wait()

    def _choice(self):
        for player in self.players:
            html, decision = player.controls, _DECISION.search(player.controls)
            moves = [move.decode() for move in re.findall(rb'name="move" value="(\w+)"', html)]
            if b"/plan/" in html:
                continue
            if decision and (moves or b'id="bet"' in html or b'id="rebuy"' in html):
                data = {"decision": decision[1].decode(), "bet": self.bet}
                if moves:
                    return player, "move", data | {"move": self.random.choice(moves)}
                return player, "bet" if b'id="bet"' in html else "rebuy", data
        return None

    async def step(self):
        """Seconds from the click until the last viewer has it, or None if no one could act."""
        if not (choice := self._choice()):
            return None
        player, action, data = choice
        start = time.perf_counter()
        head, body = await player.request(f"{self.path}{action}/", data)
        if "x-refusal" in head:
            return None
        version = int(_VERSION.search(body)[1])
        self.acknowledged.append((action, version))
        await self.until_all_see(version)
        return time.perf_counter() - start

    async def play(self, seconds, every):
        times, start = [], time.monotonic() + self.random.random() * every
        for beat in range(int(seconds / every)):
            await asyncio.sleep(start + beat * every - time.monotonic())
            times.append(await self.step())
        return [taken for taken in times if taken]


async def open_tables(port, count, **setup):
    return [await Table(port, seed).open(**setup) for seed in range(count)]


async def follow(tables, how=Table.watch):
    tasks = []
    for table in tables:
        for player in table.players:
            player.version = 0
        tasks += [asyncio.create_task(how(table, player)) for player in table.players]
        if how is Table.watch:
            await table.until_all_see(1)
    for table in tables:
        await table.until_all_see(1)
    return tasks


async def stop(tasks):
    for task in tasks:
        task.cancel()
    for task in tasks:
        with suppress(asyncio.CancelledError, *GONE):
            await task
