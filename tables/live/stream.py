"""The event stream, and the held poll that stands in for it behind a proxy that buffers.
They bypass Django's middleware, so they check host, passphrase and identity themselves."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress
from contextvars import copy_context
from functools import partial
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.accounts.passphrase import selectors
from tables.accounts.selectors import COOKIE, player_with
from tables.accounts.site_cookies import this_sites
from tables.common import rates
from tables.common.refusals import TooFast
from tables.contests.challenges.selectors import is_private
from tables.models import Table
from tables.play.services import presence
from tables.play.snapshot import Snapshot, snapshot
from tables.play.viewer import Viewer
from tables.room.regions import message, regions

from .asgi import Receive, Refused, Scope, Send, header, language
from .hub import Hub, Room, Watcher
from .limits import AddressLimit

HEARTBEAT = 5  # seconds; connection.js gives up on a stream after missing two
HOLD = 10  # seconds; connection.js waits a little longer for a poll's answer
MOST_FROM_ONE_ADDRESS = 200
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds the events back
    (b"content-encoding", b"identity"),  # or an older Caddy gathers them to compress
]
POLL_HEADERS = [
    (b"content-type", b"text/html; charset=utf-8"),
    (b"cache-control", b"private, no-store"),
    (b"content-security-policy", b"sandbox; default-src 'none'"),
]


class Streams:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        too_many = gettext_lazy("The limit is %(most)s streams from one address.")
        self.open = AddressLimit(MOST_FROM_ONE_ADDRESS, too_many)
        self.pool = ThreadPoolExecutor(1, "admit")

    async def serve(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._watching(token, scope, receive, streaming=True) as (room, watcher):
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            await self._send_changes(room, watcher, send)
            await send({"type": "http.response.body"})

    async def hold(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer with the whole table once it is not as the page has it, or else with 204."""
        query = dict(parse_qsl(scope["query_string"].decode()))
        async with self._watching(token, scope, receive, streaming=False) as (room, watcher):
            admitted, who = room.table, watcher.viewer.stamp

            def is_news() -> bool:
                now = str(room.table.version), watcher.viewer.stamp
                return now != (query.get("have"), query.get("who", who))

            if not (is_news() or watcher.gone):
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.wake.wait(), HOLD)
            table, body = room.table, b""
            unsure = _must_look_up(watcher.viewer.player_id, admitted, table)
            known = not (watcher.doubted or unsure) or await self._look_again(table, watcher)
            if known and is_news():
                body = message(table, regions(table, watcher.viewer), watcher.viewer).encode()
        length = [(b"content-length", b"%d" % len(body))] if body else []
        start = {"status": 200 if body else 204, "headers": POLL_HEADERS + length}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": body})

    @asynccontextmanager
    async def _watching(
        self, token: str, scope: Scope, receive: Receive, *, streaming: bool
    ) -> AsyncIterator[tuple[Room, Watcher]]:
        with translation.override(language(scope)), ExitStack() as undo:  # for this task alone
            domain = split_domain_port(header(scope, b"host"))[0]
            if not validate_host(domain, settings.ALLOWED_HOSTS):
                raise Refused(400, _("This site does not answer to that address."))
            client = self.open.take(scope)
            undo.callback(self.open.give_back, client)
            cookies = parse_cookie(header(scope, b"cookie"))
            screen = b"screen=" in scope["query_string"]  # which is no one's own
            # A poll is counted with other requests, which costs no write.
            admit = partial(_admit, token, cookies, client if streaming else None, screen=screen)
            loop = asyncio.get_running_loop()
            table, watcher = await loop.run_in_executor(self.pool, copy_context().run, admit)
            room = self.hub.join(table, watcher)
            undo.callback(self.hub.part, room, watcher)
            undo.callback(asyncio.create_task(_until_hung_up(receive, watcher)).cancel)
            yield room, watcher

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


def _admit(
    token: str, held: dict[str, str], client: str | None, *, screen: bool
) -> tuple[Snapshot, Watcher]:
    close_old_connections()
    try:
        if client is not None:
            rates.count(rates.STREAMS, client)
        cookies = this_sites(held)
        key = None if screen else cookies.get(COOKIE)
        player = player_with(cookies.get(COOKIE))
        if not selectors.lets_in(player, cookies):
            raise Refused(403, _("This site asks newcomers for its passphrase."), selectors.REFUSAL)
        viewer = Viewer.of(player if key else None, key)
        if is_private(token, viewer.player_id):
            raise Table.DoesNotExist
        table = presence.note_visit(snapshot(token), viewer.player_id)
        return table, Watcher(viewer.at(table), key=key, cookies=cookies)
    except Table.DoesNotExist:
        raise Refused(404, _("There is no such table."), "no_table") from None
    except TooFast as refusal:
        raise Refused(429, refusal.args[0]) from None
    except DatabaseError:
        raise Refused(503, _("The site cannot reach its records just now.")) from None


async def _until_hung_up(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.dismiss()
