"""WSGI for replies that are small and frequent. A thread makes the whole reply and hands it over
once. a2wsgi passes each piece between threads, which costs more than a move's own work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from .asgi import Receive, Scope, Send


class Direct:
    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self.django = django
        self.pool = ThreadPoolExecutor(threads, "play")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The router has read the body, so it comes in one piece."""
        environ = build_environ(cast(Any, scope), cast(Any, BytesIO((await receive())["body"])))
        loop = asyncio.get_running_loop()
        start, body = await loop.run_in_executor(self.pool, self._answer, environ)
        await send(start)
        await send({"type": "http.response.body", "body": body})

    def _answer(self, environ: Any) -> tuple[Scope, bytes]:
        start: Scope = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin1")) for name, value in headers
            ]

        with closing(self.django(environ, cast(Any, start_response))) as response:
            return start, b"".join(cast(Any, response))
