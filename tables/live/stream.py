"""The event stream, and the held poll that stands in for it behind a proxy that buffers.
They bypass Django's middleware, so they check host, passphrase and identity themselves."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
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
from tables.models import Table
from tables.play.privacy import is_private
from tables.play.snapshot import snapshots
from tables.play.viewer import Viewer
from tables.room.regions import late_regions, message, regions
from tables.room.rendering import Region
from tables.room.scene import Scene, scene
from tables.room.views import is_news, visit

from .abridging import abridged
from .asgi import Receive, Refused, Scope, Send, header, language
from .hub import Follower, Hub, Room
from .limits import AddressLimit

HEARTBEAT = 5  # seconds; connection.js gives up on a stream after missing two
HOLD = 10  # seconds; connection.js waits a little longer for a poll's answer
MOST_FROM_ONE_ADDRESS = 200
PING = "event: ping\ndata:\n\n"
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
        async with self._watching(token, scope, receive, streaming=True) as (room, follower):
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            await self._send_changes(room, follower, send)
            await send({"type": "http.response.body"})

    async def hold(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer with the whole table once it is not as the page has it, or else with 204."""
        query = dict(parse_qsl(scope["query_string"].decode()))
        async with self._watching(token, scope, receive, streaming=False) as (room, follower):
            admitted, who = room.scene, follower.viewer.stamp

            def is_behind() -> bool:
                return is_news(room.scene, follower.viewer, query, known_as=who)

            if not (is_behind() or follower.gone):
                await follower.wait(HOLD)
            table, body = room.scene, b""
            unsure = _must_look_up(follower.viewer.player_id, admitted, table)
            known = not (follower.doubted or unsure) or await self._look_again(table, follower)
            if known and is_behind():
                body = message(table, regions(table, follower.viewer), follower.viewer).encode()
        length = [(b"content-length", b"%d" % len(body))] if body else []
        start = {"status": 200 if body else 204, "headers": POLL_HEADERS + length}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": body})

    @asynccontextmanager
    async def _watching(
        self, token: str, scope: Scope, receive: Receive, *, streaming: bool
    ) -> AsyncIterator[tuple[Room, Follower]]:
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
            in_their_language = translation.override(language(scope))  # for the other thread
            loop = asyncio.get_running_loop()
            table, follower = await loop.run_in_executor(self.pool, in_their_language(admit))
            room = self.hub.join(table, follower)
            undo.callback(self.hub.part, room, follower)
            undo.callback(asyncio.create_task(_until_hung_up(receive, follower)).cancel)
            if (latest := snapshots.latest(token)) and latest.version > room.scene.version:
                # It changed after it was read, when there was no room to tell.
                await loop.run_in_executor(self.pool, self.hub.announce, latest)
            yield room, follower

    async def _send_changes(self, room: Room, follower: Follower, send: Send) -> None:
        """A slow reader skips to the latest table: nothing queues up for it."""
        sent: dict[str, Region] = {}
        shown: Scene | None = None
        while not follower.gone:
            follower.wake.clear()
            table, event, player_id = room.scene, PING, follower.viewer.player_id
            changed = table is not shown
            if follower.doubted or (changed and _must_look_up(player_id, shown, table)):
                if not await self._look_again(table, follower):
                    return
                changed = True
            shown, viewer = table, follower.viewer
            latest = regions(table, viewer) if changed else late_regions(table, viewer)
            news = [region for region in latest if sent.get(region.id) != region]
            if changed or news:
                parts = [abridged(region, sent.get(region.id)) for region in news]
                sent |= {region.id: region for region in news}
                event = f"data: {message(table, parts, viewer)}\n\n"
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
            await follower.wait(HEARTBEAT)

    async def _look_again(self, table: Scene, follower: Follower) -> bool:
        """False if the cookie has died. The browser may hold a new one, so it must reconnect."""
        follower.doubted = False
        loop = asyncio.get_running_loop()
        viewer = await loop.run_in_executor(self.pool, _identify, table, follower.key)
        follower.viewer = viewer or follower.viewer
        return viewer is not None


def _must_look_up(player_id: int | None, before: Scene | None, now: Scene) -> bool:
    """Whether the snapshot has stopped saying all that there is to know of this player."""
    if not player_id or not before:
        return False
    then, since = before.snapshot, now.snapshot
    unlisted = player_id in then.devices and player_id not in since.devices
    unseated = bool(then.public.seats_of(player_id)) and not since.public.seats_of(player_id)
    return unlisted or unseated or since.public.closed != then.public.closed


def _identify(table: Scene, key: str | None) -> Viewer | None:
    close_old_connections()
    try:
        player = player_with(key)
        allowed = player and not is_private(table.token, player.pk)
        return Viewer.of(player).at(table.snapshot) if allowed else None
    except DatabaseError:
        return None


def _admit(
    token: str, held: dict[str, str], client: str | None, *, screen: bool
) -> tuple[Scene, Follower]:
    close_old_connections()
    try:
        if client is not None:
            rates.count(rates.STREAMS, client)
        cookies = this_sites(held)
        key = None if screen else cookies.get(COOKIE)
        player = player_with(cookies.get(COOKIE))
        if not selectors.lets_in(player.banned if player else None, cookies):
            raise Refused(403, _("This site asks newcomers for its passphrase."), selectors.REFUSAL)
        viewer = Viewer.of(player if key else None, key)
        if is_private(token, viewer.player_id):
            raise Table.DoesNotExist
        table = visit(scene(token), viewer.player_id)
        return table, Follower(viewer.at(table.snapshot), key=key, cookies=cookies)
    except Table.DoesNotExist:
        raise Refused(404, _("There is no such table."), "no_table") from None
    except TooFast as refusal:
        raise Refused(429, refusal.args[0]) from None
    except DatabaseError:
        raise Refused(503, _("The site cannot reach its records just now.")) from None


async def _until_hung_up(receive: Receive, follower: Follower) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.dismiss()
