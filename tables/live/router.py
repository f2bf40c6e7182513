"""The ASGI application: it serves streams and held polls, and hands the rest to WSGI Django."""

import asyncio
import multiprocessing
import os
import re
import signal
import threading
import time
from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, connection
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext_lazy

from tables.coach.solutions import solver
from tables.common.routing import Pool
from tables.play.services.changes import table_changed
from tables.room.late_answers import answered
from tables.words import filled

from .archivist import Archivist
from .asgi import App, Receive, Refused, Scope, Send, header, language
from .direct import Direct
from .grader import Grader
from .hub import Hub
from .limits import AddressLimit
from .listener import Listener
from .proxies import behind_a_proxy
from .stream import Streams
from .sweeper import OUTAGE, Sweeper

STREAM = re.compile(r"/t/([a-z0-9]{1,40})/stream/")
POLL = re.compile(r"/t/([a-z0-9]{1,40})/poll/")
LONGEST_ROUTE = 100
UPLOAD_SECONDS = 10
READ_SECONDS = 30
REQUESTS = 6000


class Router:
    def __init__(self, django: WSGIHandler) -> None:
        self.hub = Hub()
        self.minute = 0.0
        too_many = gettext_lazy("The limit is %(most)s requests a minute from one address.")
        self.requests = AddressLimit(REQUESTS, too_many)
        self.streams = Streams(self.hub)
        # Play has threads of its own, so that no log-in, chart or download keeps a move waiting.
        self.play = Direct(django, threads=3)
        # The long queue holds any whole page, so a slow reader never keeps a thread.
        self.pages = _threads(django, 3, queue=256)
        self.downloads = _threads(django, 2, queue=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._lifespan(receive, send)
        try:
            if not scope["path"].startswith(settings.STATIC_URL):
                self._count_request(scope)
            if scope["method"] == "GET" and (found := STREAM.fullmatch(scope["path"])):
                return await self.streams.serve(found[1], scope, receive, send)
            if not scope["query_string"].isascii():
                raise Refused(
                    400, gettext_lazy("The address holds characters that are not escaped.")
                )
            waits = scope["method"] == "GET" and b"wait=1" in scope["query_string"].split(b"&")
            if waits and (found := POLL.fullmatch(scope["path"])):
                return await self.streams.hold(found[1], scope, receive, send)
            receive = await _with_body_read(scope, receive)
        except Refused as refusal:
            with translation.override(language(scope)):
                return await refusal.reply(send)
        pool = _pool_for(scope["path"][:LONGEST_ROUTE])
        if pool is Pool.DOWNLOADS:
            return await self.downloads(scope, receive, _impatient(send))
        return await (self.play if pool is Pool.PLAY else self.pages)(scope, receive, send)

    def _count_request(self, scope: Scope) -> None:
        if (minute := time.monotonic() // 60) != self.minute:
            self.minute = minute
            self.requests.used.clear()
        self.requests.take(scope)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub.loop = asyncio.get_running_loop()
        table_changed.connect(self.hub.announce)
        answered.connect(self.hub.wake)
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._close_streams_on(number)
            _end_with_the_parent()
        await asyncio.to_thread(_prepare_presets)
        sweeper = Sweeper(self.hub)
        workers = [sweeper, Grader()]
        if connection.vendor == "postgresql":
            workers.append(Listener(self.hub))
        elif settings.DAILY_BACKUPS:
            workers.append(Archivist())
        for worker in workers:
            worker.start()
        # Requests wait in the socket's queue meanwhile, so the first /healthz is already true.
        await asyncio.to_thread(sweeper.has_worked.wait, OUTAGE)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.hub.close()
        table_changed.disconnect(self.hub.announce)
        answered.disconnect(self.hub.wake)
        await asyncio.gather(*(asyncio.to_thread(worker.stop) for worker in workers))
        solver.stop()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams_on(self, number: int) -> None:
        servers_own = signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            self.hub.close()
            if callable(servers_own):
                servers_own(number, frame)

        signal.signal(number, handler)


def _end_with_the_parent() -> None:
    """Or a worker whose parent was killed would go on holding the port."""

    def wait(parent: BaseProcess) -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=wait, args=[parent], name="Orphan", daemon=True).start()


def _prepare_presets() -> None:
    with suppress(DatabaseError):  # the sweeper will report it
        solver.prepare_presets()
    connection.close()


@lru_cache(maxsize=4096)
def _pool_for(path: str) -> Pool:
    try:
        return getattr(resolve(path).func, "pool", Pool.PAGES)
    except Resolver404:
        return Pool.PAGES


def _threads(django: WSGIHandler, count: int, queue: int) -> App:
    return cast(App, WSGIMiddleware(cast(Any, django), workers=count, send_queue_size=queue))


async def _with_body_read(scope: Scope, receive: Receive) -> Receive:
    """Wait for an upload here, where waiting is free, and not in one of Django's few threads."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    too_big = Refused(
        413,
        filled(
            gettext_lazy("That request is too large. The limit is %(size)s KB."), size=limit // 1024
        ),
    )
    if int(header(scope, b"content-length") or 0) > limit:
        raise too_big
    body, more = b"", True
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while more:
                part = await receive()
                if part["type"] == "http.disconnect":
                    raise Refused(400, gettext_lazy("The request was cut short."))
                body, more = body + part.get("body", b""), part.get("more_body", False)
                if len(body) > limit:
                    raise too_big
    except TimeoutError:
        raise Refused(
            408,
            filled(
                gettext_lazy("That request took over %(seconds)s s to send."),
                seconds=UPLOAD_SECONDS,
            ),
        ) from None
    except asyncio.CancelledError:  # the site is stopping
        raise Refused(503, gettext_lazy("The request was cut short.")) from None
    if body and not header(scope, b"content-length"):  # sent in chunks, which Django cannot read
        scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]

    async def whole() -> MutableMapping[str, Any]:
        return {"type": "http.request", "body": body}

    return whole


def _impatient(send: Send) -> Send:
    """Drop the rest of a download whose reader has stalled, which frees its thread."""
    stalled = False

    async def send_or_drop(message: MutableMapping[str, Any]) -> None:
        nonlocal stalled
        try:
            if not stalled:
                await asyncio.wait_for(send(message), READ_SECONDS)
        except TimeoutError:
            stalled = True

    return send_or_drop


def build(django: WSGIHandler) -> App:
    return behind_a_proxy(Router(django))
