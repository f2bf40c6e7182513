"""The event stream. It bypasses Django's middleware, so it checks host and identity itself."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from tables.game.snapshot import Snapshot, snapshot
from tables.game.viewer import Viewer
from tables.models import Table
from tables.present.regions import message, regions
from tables.selectors.challenges import is_private
from tables.selectors.players import COOKIE, player_with
from tables.services import presence, rates
from tables.services.refusals import TooFast

from .asgi import Receive, Refused, Scope, Send, address, header, language
from .hub import Hub, Room, Watcher

HEARTBEAT = 5  # seconds; connection.js gives up on a stream after missing two
MOST_FROM_ONE_ADDRESS = 200
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds the events back
]


class Streams:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.open: Counter[str] = Counter()
        self.pool = ThreadPoolExecutor(1, "admit")

    async def serve(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        domain, _ = split_domain_port(header(scope, b"host"))
        if not validate_host(domain, settings.ALLOWED_HOSTS):
            raise Refused(400, "This site does not answer to that address.")
        client = rates.network(address(scope))
        most = MOST_FROM_ONE_ADDRESS * settings.ADDRESS_ALLOWANCE
        if self.open[client] >= most:
            raise Refused(429, f"The limit is {most:,} streams from one address.")
        self.open[client] += 1
        try:
            key = parse_cookie(header(scope, b"cookie")).get(COOKIE)
            key = None if b"screen=" in scope["query_string"] else key  # which is no one's own
            loop = asyncio.get_running_loop()
            table, viewer = await loop.run_in_executor(self.pool, _admit, token, key, client)
            with translation.override(language(scope)):  # for this task alone
                await self._watch(table, Watcher(viewer, key=key), receive, send)
        finally:
            self.open[client] -= 1
            if not self.open[client]:
                del self.open[client]

    async def _watch(self, table: Snapshot, watcher: Watcher, receive: Receive, send: Send) -> None:
        room = self.hub.join(table, watcher)
        hang_up = asyncio.create_task(_until_hung_up(receive, watcher))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            await self._send_changes(room, watcher, send)
            await send({"type": "http.response.body"})
        finally:
            hang_up.cancel()
            self.hub.part(room, watcher)

    async def _send_changes(self, room: Room, watcher: Watcher, send: Send) -> None:
        """A slow reader skips to the latest table: nothing queues up for it."""
        sent: dict[str, str] = {}
        shown: Snapshot | None = None
        while not watcher.gone:
            watcher.wake.clear()
            table, event, player_id = room.table, "event: ping\ndata:\n\n", watcher.viewer.player_id
            changed = table is not shown
            if watcher.doubted or (changed and _must_look_up(player_id, shown, table)):
                if not await self._look_again(table, watcher):
                    return
                changed = True
            if changed:
                shown, viewer = table, watcher.viewer
                parts = [r for r in regions(table, viewer) if sent.get(r.id) != r.signature]
                sent.update((r.id, r.signature) for r in parts)
                event = f"data: {message(table, parts, viewer)}\n\n"
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await watcher.wake.wait()

    async def _look_again(self, table: Snapshot, watcher: Watcher) -> bool:
        """False if the cookie has died. The browser may hold a new one, so it must reconnect."""
        watcher.doubted = False
        loop = asyncio.get_running_loop()
        viewer = await loop.run_in_executor(self.pool, _identify, table, watcher.key)
        watcher.viewer = viewer or watcher.viewer
        return viewer is not None


def _must_look_up(player_id: int | None, before: Snapshot | None, now: Snapshot) -> bool:
    """Whether the snapshot has stopped saying all that there is to know of this player."""
    if not player_id or not before:
        return bool(player_id) and now.closed
    unlisted = player_id in before.devices and player_id not in now.devices
    unseated = bool(before.seats_of(player_id)) and not now.seats_of(player_id)
    return unlisted or unseated or now.closed != before.closed


def _identify(table: Snapshot, key: str | None) -> Viewer | None:
    close_old_connections()
    try:
        player = player_with(key)
        allowed = player and not is_private(table.token, player.pk)
        return Viewer.of(player).at(table) if allowed else None
    except DatabaseError:
        return None


def _admit(token: str, key: str | None, client: str) -> tuple[Snapshot, Viewer]:
    close_old_connections()
    try:
        rates.count(rates.STREAMS, client)
        viewer = Viewer.of(player_with(key), key)
        if is_private(token, viewer.player_id):
            raise Table.DoesNotExist
        table = presence.note_visit(snapshot(token), viewer.player_id)
        return table, viewer.at(table)
    except Table.DoesNotExist:
        raise Refused(404, "There is no such table.") from None
    except TooFast as refusal:
        raise Refused(429, str(refusal)) from None
    except DatabaseError:
        raise Refused(503, "The site cannot reach its records just now.") from None


async def _until_hung_up(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.dismiss()
